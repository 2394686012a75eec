import type { ApolloServerOptionsWithGateway } from "@apollo/server";
import { execute, GraphQLError, type ExecutionResult } from "graphql";
import { compileQuery, isCompiledQuery, type CompiledQuery } from "graphql-jit";
import { LRUCache } from "lru-cache";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Context } from "../context.ts";
import { admit } from "../limits/admit.ts";
import { Operation } from "../limits/operation.ts";
import { schema } from "../schema.ts";
import { HTTP_STATUS } from "./http-errors.ts";

type Gateway = ApolloServerOptionsWithGateway<Context>["gateway"];
type Executor = NonNullable<Awaited<ReturnType<Gateway["load"]>>["executor"]>;

/** Compiling takes milliseconds, which only an operation that keeps coming back repays. */
const RUNS_BEFORE_COMPILING = 8;

/** Apollo's one way to take another executor is as a gateway. This one compiles frequent operations. */
export function jitGateway(): Gateway {
  const operations = new LRUCache<string, { runs: number; compiled?: CompiledQuery }>({ max: 500 });

  const executor: Executor = async ({ document, queryHash, request, context }) => {
    const { operationName, variables } = request;
    try {
      admit(Operation.of(schema, document, operationName, variables), context as Context);
    } catch (error) {
      if (!(error instanceof FolkscopeError)) throw error;
      const extensions = { http: { status: HTTP_STATUS[error.code] } };
      return { errors: [new GraphQLError(error.message, { originalError: error, extensions })] };
    }
    const key = `${queryHash} ${operationName}`;
    const operation = operations.get(key) ?? { runs: 0 };
    if (++operation.runs === 1) operations.set(key, operation);
    if (operation.runs === RUNS_BEFORE_COMPILING) {
      const compiled = compileQuery(schema, document, operationName ?? undefined);
      if (isCompiledQuery(compiled)) operation.compiled = compiled;
    }
    return operation.compiled
      ? withGraphQLErrors(await operation.compiled.query(undefined, context, variables ?? {}))
      : execute({
          schema,
          document,
          operationName,
          variableValues: variables,
          contextValue: context,
        });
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

/** graphql-jit's errors only look like GraphQLError, and lack the `toJSON` that Apollo calls. */
function withGraphQLErrors(result: ExecutionResult): ExecutionResult {
  if (!result.errors) return result;
  const errors = result.errors.map(({ message, path, locations, originalError, extensions }) =>
    Object.assign(new GraphQLError(message, { path, originalError, extensions }), { locations }),
  );
  return { ...result, errors };
}
