import { join } from "node:path";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";
import { PUBLIC_FOLDER } from "../package-files.ts";

/** Nothing but this server's own scripts runs, and nothing is fetched from elsewhere. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** Serves the workbench and GraphiQL. They hold no data, so they need no token. */
export async function addPages(app: FastifyInstance): Promise<void> {
  for (const [folder, prefix] of [
    ["workbench", "/"],
    ["graphiql", "/graphiql"],
  ]) {
    await app.register(fastifyStatic, {
      root: join(PUBLIC_FOLDER, folder),
      prefix,
      redirect: true,
      decorateReply: false,
      setHeaders(response) {
        response.setHeader("content-security-policy", CONTENT_SECURITY_POLICY);
        response.setHeader("referrer-policy", "no-referrer");
      },
    });
  }
}
