import { isIP } from "node:net";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { FolkscopeError } from "../../basics/errors.ts";
import { pastLimit } from "../limits/limits.ts";
import type { ServerOptions } from "./server-options.ts";

/** Keeps out other sites' pages, and clients that ask too often. */
export async function addGuards(app: FastifyInstance, options: ServerOptions): Promise<void> {
  const { tokens, allowedOrigins } = options;
  app.addHook("onRequest", (request, reply, done) => {
    reply.header("x-content-type-options", "nosniff");
    done(refusalOf(request, options));
  });
  if (allowedOrigins.length > 0) {
    const exposedHeaders = ["content-disposition", "retry-after"];
    await app.register(import("@fastify/cors"), {
      origin: [...allowedOrigins],
      exposedHeaders,
      maxAge: 600,
    });
  }

  const max = options.requestsPerMinute;
  await app.register(import("@fastify/rate-limit"), {
    max,
    timeWindow: 60_000,
    allowList: (request) => tokens.holderOf(request)?.isOwner ?? false,
    keyGenerator: (request) => tokens.clientOf(request),
    errorResponseBuilder: (_, { after }) =>
      Object.assign(pastLimit("The number of requests a minute", max, `Try again in ${after}.`), {
        statusCode: 429,
      }),
  });
}

function refusalOf(
  { headers }: FastifyRequest,
  options: ServerOptions,
): FolkscopeError | undefined {
  const refuse = (message: string): FolkscopeError => new FolkscopeError("FORBIDDEN", message);
  // Not Fastify's `hostname`, which follows X-Forwarded-Host: another site's script can set that.
  const { origin, host = "" } = headers;
  const name = host.replace(/:\d*$/, "").toLowerCase();
  // Another site can point its own name at this machine (DNS rebinding), but not an IP address.
  const isOurs =
    name === "localhost" || isIP(name.replace(/^\[|\]$/g, "")) > 0 || name === options.host;
  if (!isOurs && !options.allowedHosts.includes(name)) {
    return refuse(
      `This server does not answer as "${name}". Its owner can add that with --allow-host.`,
    );
  }
  const isSameSite =
    origin === undefined || origin === `http://${host}` || origin === `https://${host}`;
  if (!isSameSite && !options.allowedOrigins.includes(origin)) {
    return refuse(
      `Pages of ${origin} may not call this server. Its owner can add that with --allow-origin.`,
    );
  }
  return undefined;
}
