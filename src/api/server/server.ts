import { existsSync, readdirSync } from "node:fs";
import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import Fastify, { type FastifyInstance, type FastifyReply } from "fastify";
import type { Services } from "../../compute/services.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Context } from "../context.ts";
import { presentError } from "../present-error.ts";
import { jitGateway } from "./jit-gateway.ts";
import { requestContext } from "./request-context.ts";

/** Adds HTTP routes beside /graphql. `contextFor` refuses a request whose token lacks the scope. */
export type HttpRoutes = (
  app: FastifyInstance,
  contextFor: (reply: FastifyReply, scope?: Scope) => Context,
) => void;

export async function createServer(services: Services): Promise<FastifyInstance> {
  const apollo = new ApolloServer<Context>({
    gateway: jitGateway(),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    formatError: (formatted, error) => presentError(formatted, error, services.reportFault),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();

  const app = Fastify({ bodyLimit: 8 * 2 ** 20, forceCloseConnections: true });
  app.route({
    url: "/graphql",
    method: ["GET", "POST"],
    handler: fastifyApolloHandler(apollo, {
      context: async (_, reply) => requestContext(services, reply),
    }),
  });
  for (const area of readdirSync(new URL("..", import.meta.url))) {
    const module = new URL(`../${area}/http-routes.js`, import.meta.url);
    if (!existsSync(module)) continue;
    const { httpRoutes } = (await import(module.href)) as { httpRoutes: HttpRoutes };
    await app.register(async (scoped) =>
      httpRoutes(scoped, (reply) => requestContext(services, reply)),
    );
  }
  app.addHook("onClose", () => apollo.stop());
  return app;
}
