import { existsSync, readdirSync } from "node:fs";
import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from "fastify";
import type { Services } from "../../compute/services.ts";
import { LIMITS } from "../limits/limits.ts";
import { addGraphQL } from "./graphql-route.ts";
import { addGuards } from "./guards.ts";
import { answerErrorsAsGraphQL } from "./http-errors.ts";
import { addMonitoring } from "./monitoring.ts";
import { addPages } from "./pages.ts";
import { requestContexts, type ContextFor } from "./request-context.ts";
import type { ServerOptions } from "./server-options.ts";
import { addSubscriptions } from "./subscription-route.ts";

/** Adds HTTP routes beside /graphql. */
export type HttpRoutes = (app: FastifyInstance, contextFor: ContextFor) => void;

export interface Server {
  readonly origin: string;
  /** Takes no more requests, and gives those under way ten seconds to finish. */
  stop(): Promise<void>;
}

const GRACE_MILLISECONDS = 10_000;

export async function startServer(
  services: Services,
  options: ServerOptions,
  log: FastifyBaseLogger,
): Promise<Server> {
  const app = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    // No request has a log of its own, so none should pay for making one.
    childLoggerFactory: (logger) => logger,
    bodyLimit: LIMITS.bodyBytes,
    routerOptions: { maxParamLength: 1000 },
  });
  const contextFor = requestContexts(services, options.tokens);
  answerErrorsAsGraphQL(app, services);
  await addGuards(app, options);
  addMonitoring(app, services, contextFor);
  await addGraphQL(app, services, contextFor);
  addSubscriptions(app, services, contextFor);
  await addPages(app);
  for (const area of readdirSync(new URL("..", import.meta.url))) {
    const module = new URL(`../${area}/http-routes.js`, import.meta.url);
    if (!existsSync(module)) continue;
    const { httpRoutes } = (await import(module.href)) as { httpRoutes: HttpRoutes };
    await app.register(async (scoped) => httpRoutes(scoped, contextFor));
  }

  const origin = await app.listen({
    host: options.host,
    port: options.port,
    listenTextResolver: () => "listening",
  });
  return { origin, stop: () => stop(app) };
}

async function stop(app: FastifyInstance): Promise<void> {
  const deadline = setTimeout(() => app.server.closeAllConnections(), GRACE_MILLISECONDS);
  // A connection that is kept alive would stay open after its last answer.
  const sweep = setInterval(() => app.server.closeIdleConnections(), 50);
  await app.close();
  clearTimeout(deadline);
  clearInterval(sweep);
}
