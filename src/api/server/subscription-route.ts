import type { ServerResponse } from "node:http";
import { finished } from "node:stream";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { ExecutionResult } from "graphql";
import { createHandler } from "graphql-sse/lib/use/fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Services } from "../../compute/services.ts";
import { Operation } from "../execution/operation.ts";
import { subscribe } from "../execution/subscribe.ts";
import { presentResult } from "../present-error.ts";
import { refusalOf } from "../run-operation.ts";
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
    async onSubscribe({ context: { reply } }, { query, ...request }) {
      try {
        const context = contextFor(reply, "READ");
        return await subscribe(context, Operation.read(context, schema, query, request));
      } catch (error) {
        // graphql-sse knows a result by this key.
        return { data: undefined, ...refusalOf(error) };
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
