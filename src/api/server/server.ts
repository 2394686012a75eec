import Fastify, { LogController, type FastifyBaseLogger, type FastifyInstance } from "fastify";
import type { Services } from "../../compute/services.ts";
import { httpRoutes as downloads } from "../exporting/http-routes.ts";
import { httpRoutes as uploads } from "../importing/http-routes.ts";
import { LIMITS } from "../limits/limits.ts";
import { addGraphQL } from "./graphql-route.ts";
import { addGuards } from "./guards.ts";
import { answerErrorsAsGraphQL } from "./http-errors.ts";
import { addMonitoring } from "./monitoring.ts";
import { addPages } from "./pages.ts";
import { requestContexts } from "./request-context.ts";
import type { ServerOptions } from "./server-options.ts";
import { addSubscriptions } from "./subscription-route.ts";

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
    trustProxy: ["loopback", ...options.trustedProxies],
    routerOptions: { maxParamLength: 1000 },
  });
  const contextFor = requestContexts(services, options);
  answerErrorsAsGraphQL(app, services);
  await addGuards(app, options);
  addMonitoring(app, services, contextFor);
  await addGraphQL(app, services, contextFor);
  addSubscriptions(app, services, contextFor);
  await addPages(app);
  for (const routes of [uploads, downloads]) {
    // Each in a scope of its own, so that its body parsers do not reach /graphql.
    await app.register(async (scoped) => routes(scoped, contextFor));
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
