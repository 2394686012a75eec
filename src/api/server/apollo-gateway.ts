import type { ApolloServerOptionsWithGateway } from "@apollo/server";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Context } from "../context.ts";
import { Operation } from "../execution/operation.ts";
import { answer } from "../run-operation.ts";
import { schema } from "../schema.ts";
import type { FrequentOperations } from "./frequent-operations.ts";
import { HTTP_STATUS } from "./http-errors.ts";

type Gateway = ApolloServerOptionsWithGateway<Context>["gateway"];
type Executor = NonNullable<Awaited<ReturnType<Gateway["load"]>>["executor"]>;

/** Apollo accepts another executor only in the form of a gateway. */
export function apolloGateway(frequent: FrequentOperations): Gateway {
  const executor: Executor = async ({ document, source, request, context }) => {
    const result = await answer(
      context as Context,
      () => new Operation(context as Context, schema, document, request),
      (operation) => frequent.noteRun(source, operation),
    );
    const [refusal] = result.data === undefined ? (result.errors ?? []) : [];
    if (refusal?.originalError instanceof FolkscopeError)
      refusal.extensions.http = { status: HTTP_STATUS[refusal.originalError.code] };
    return result;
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
