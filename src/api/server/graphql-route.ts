import { ApolloServer } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import { fastifyApolloHandler } from "@as-integrations/fastify";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Services } from "../../compute/services.ts";
import type { Context } from "../context.ts";
import { checkDocumentSize } from "../limits/check-size.ts";
import { presentError } from "../present-error.ts";
import { answerDirectly } from "./answer-directly.ts";
import { documentStore } from "./document-store.ts";
import { FrequentOperations } from "./frequent-operations.ts";
import { apolloGateway } from "./apollo-gateway.ts";
import type { ContextFor } from "./request-context.ts";

/** Serves /graphql. Apollo's defaults refuse requests that a form could send, and persist queries. */
export async function addGraphQL(
  app: FastifyInstance,
  services: Services,
  contextFor: ContextFor,
): Promise<void> {
  const frequent = new FrequentOperations();
  const apollo = new ApolloServer<Context>({
    gateway: apolloGateway(frequent),
    documentStore: documentStore(),
    logger: app.log,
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
  app.addHook("onClose", () => apollo.stop());

  const viaApollo = fastifyApolloHandler(apollo, {
    context: async (request) => contextOf(request),
  });
  app.decorateRequest("graphqlContext");
  app.route({
    url: "/graphql",
    method: ["GET", "POST"],
    // After the rate limit, which has to count wrong tokens too, and before a body is parsed.
    preParsing(request, reply, _payload, done) {
      request.setDecorator("graphqlContext", contextFor(reply, "READ"));
      done();
    },
    async handler(request, reply) {
      const answer = await answerDirectly(frequent, request, reply, contextOf(request));
      if (answer) return answer;
      checkSize(request);
      return viaApollo.call(app, request, reply);
    },
  });
}

function contextOf(request: FastifyRequest): Context {
  return request.getDecorator<Context>("graphqlContext");
}

function checkSize({ method, body, query: parameters }: FastifyRequest): void {
  const { query } = ((method === "POST" ? body : parameters) ?? {}) as { query?: unknown };
  if (typeof query === "string") checkDocumentSize(query);
}
