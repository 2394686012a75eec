import { fileURLToPath } from "node:url";
import fastifyStatic from "@fastify/static";
import type { FastifyInstance } from "fastify";

const PAGES = fileURLToPath(new URL("../../../public", import.meta.url));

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

/** Serves the built pages. They hold no data, so they need no token. */
export async function addPages(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: PAGES,
    redirect: true,
    setHeaders(response) {
      response.setHeader("content-security-policy", CONTENT_SECURITY_POLICY);
      response.setHeader("referrer-policy", "no-referrer");
    },
  });
}
