import type { ApolloServerOptionsWithGateway } from "@apollo/server";
import { execute, GraphQLError } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Context } from "../context.ts";
import { admit } from "../limits/admit.ts";
import { Operation } from "../limits/operation.ts";
import { refuseSubscription } from "../run-operation.ts";
import { schema } from "../schema.ts";
import type { FrequentOperations } from "./frequent-operations.ts";
import { HTTP_STATUS } from "./http-errors.ts";

type Gateway = ApolloServerOptionsWithGateway<Context>["gateway"];
type Executor = NonNullable<Awaited<ReturnType<Gateway["load"]>>["executor"]>;

/** Apollo's one way to take another executor is as a gateway. This one compiles frequent operations. */
export function jitGateway(frequent: FrequentOperations): Gateway {
  const executor: Executor = async ({ document, source, request, context }) => {
    const { operationName, variables } = request;
    const operation = Operation.of(schema, document, operationName, variables);
    // Never left to an executor: graphql-jit takes the name "" for no name, and would run it unchecked.
    if (!operation) return { errors: [noSuchOperation(operationName)] };
    try {
      refuseSubscription(operation);
      admit(operation, context as Context);
    } catch (error) {
      if (!(error instanceof FolkscopeError)) throw error;
      const extensions = { http: { status: HTTP_STATUS[error.code] } };
      return { errors: [new GraphQLError(error.message, { originalError: error, extensions })] };
    }
    const compiled = frequent.noteRun(source, operationName, operation);
    return (
      (await compiled?.run(context as Context, variables)) ??
      execute({
        schema,
        document,
        operationName,
        variableValues: variables,
        contextValue: context,
      })
    );
  };

  return {
    load: async () => ({ executor }),
    onSchemaLoadOrUpdate(use) {
      use({ apiSchema: schema, coreSupergraphSdl: "" });
      return () => {};
    },
    stop: async () => {},
  };
}

function noSuchOperation(name: string | undefined): GraphQLError {
  return new GraphQLError(
    name === undefined
      ? "This document has several operations. Choose one with operationName."
      : `This document has no operation named ${JSON.stringify(name)}.`,
  );
}
