import { setMaxListeners } from "node:events";
import type { FastifyReply } from "fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import { ignoreProgress } from "../../basics/progress.ts";
import type { Services } from "../../compute/services.ts";
import { ALL_SCOPES, type Context } from "../context.ts";

const signals = new WeakMap<object, AbortSignal>();

/** The context of an HTTP request. Its signal stops its work when the client disconnects. */
export function requestContext(services: Services, reply: FastifyReply): Context {
  return { ...services, scopes: ALL_SCOPES, progress: ignoreProgress, signal: signalOf(reply) };
}

/** One for each connection: an AbortSignal takes longer to make than a simple query to answer. */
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
