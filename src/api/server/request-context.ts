import { setMaxListeners } from "node:events";
import { finished } from "node:stream";
import type { FastifyInstance, FastifyReply } from "fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import { ignoreProgress } from "../../basics/progress.ts";
import type { Services } from "../../compute/services.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Client, Context } from "../context.ts";
import { requireScope } from "../execution/scopes.ts";
import type { ServerOptions } from "./server-options.ts";

const NO_SCOPES: ReadonlySet<Scope> = new Set();
const signals = new WeakMap<object, AbortSignal>();

/** The context of an HTTP request, which is refused unless its token has any scope given. */
export type ContextFor = (reply: FastifyReply, scope?: Scope) => Context;

/** Adds HTTP routes beside /graphql. */
export type HttpRoutes = (app: FastifyInstance, contextFor: ContextFor) => void;

/** Contexts whose signal stops a request's work when its client disconnects. */
export function requestContexts(services: Services, options: ServerOptions): ContextFor {
  const { tokens, timeLimitSeconds } = options;
  const { database, workers, cache, reportFault, background } = services;
  return (reply, scope) => {
    const { request } = reply;
    const scopes = scope ? tokens.scopesOf(request) : NO_SCOPES;
    if (scope) requireScope(scopes, scope, "This address");
    const client: Client = {
      name: tokens.clientOf(request),
      timeLimitSeconds: scopes.has("RESEARCH") ? undefined : timeLimitSeconds,
      afterSending: (callback) => finished(reply.raw, callback),
    };
    const [progress, signal] = [ignoreProgress, signalOf(reply)];
    return { database, workers, cache, reportFault, background, scopes, client, progress, signal };
  };
}

/** One for each connection, which is cheaper than listening to each request. */
function signalOf({ request }: FastifyReply): AbortSignal {
  const { socket } = request.raw;
  let signal = signals.get(socket);
  if (!signal) {
    const controller = new AbortController();
    signals.set(socket, (signal = controller.signal));
    setMaxListeners(0, signal);
    const cancel = (): void =>
      controller.abort(new FolkscopeError("CANCELLED", "The client has left."));
    if (socket.destroyed) cancel();
    else socket.once("close", cancel);
  }
  return signal;
}
