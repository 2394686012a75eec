import type { ServerResponse } from "node:http";
import { finished } from "node:stream";
import type { FastifyInstance, FastifyReply } from "fastify";
import { GraphQLError, locatedError, type ExecutionResult } from "graphql";
import { createHandler } from "graphql-sse/lib/use/fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import { admit } from "../limits/admit.ts";
import { Operation } from "../limits/operation.ts";
import { readDocument } from "../limits/read-document.ts";
import { presentResult } from "../present-error.ts";
import { schema } from "../schema.ts";
import type { ContextFor } from "./request-context.ts";

/** Serves subscriptions at /graphql/stream, as server-sent events in the graphql-sse protocol. */
export function addSubscriptions(
  app: FastifyInstance,
  services: Services,
  contextFor: ContextFor,
): void {
  const stream = createHandler({
    schema,
    authenticate: () => null,
    onSubscribe({ context: { reply } }, { query, operationName, variables }) {
      try {
        const contextValue = contextFor(reply, "READ");
        const document = readDocument(schema, query, variables);
        const operation = Operation.of(schema, document, operationName, variables);
        if (!operation?.isSubscription) {
          throw new GraphQLError("Only a subscription can be streamed. Send this to /graphql.");
        }
        admit(operation, contextValue);
        return {
          schema,
          document,
          operationName,
          variableValues: variables,
          contextValue,
        } as never;
      } catch (error) {
        return { errors: [locatedError(error, undefined)] };
      }
    },
    onNext: (_, __, result) =>
      presentResult(result as ExecutionResult, services.reportFault) as ExecutionResult,
  });

  // A stream would otherwise hold up a graceful stop until its job has finished.
  const open = new Set<ServerResponse>();
  app.addHook("preClose", async () => open.forEach((response) => response.destroy()));
  const preParsing = async (_: unknown, reply: FastifyReply): Promise<void> =>
    void contextFor(reply, "READ");
  app.post("/graphql/stream", { preParsing }, async (request, reply) => {
    // Given none, graphql-sse would wait for a body that Fastify has read already.
    if (!request.body) throw new FolkscopeError("BAD_USER_INPUT", 'Send JSON with a "query".');
    // It takes any other Accept for its single-connection mode, which is not served.
    request.headers.accept = "text/event-stream";
    open.add(reply.hijack().raw);
    // The handler's promise never settles if the client leaves first.
    finished(reply.raw, () => open.delete(reply.raw));
    await stream(request, reply).catch(() => reply.raw.destroy());
  });
}
