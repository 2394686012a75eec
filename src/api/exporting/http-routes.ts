import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { FolkscopeError } from "../../basics/errors.ts";
import { setting } from "../../compute/services.ts";
import { findDownload, readDownload } from "../../exporting/downloads.ts";
import type { HttpRoutes } from "../server/request-context.ts";

export const DOWNLOADS = "/downloads";

export const httpRoutes: HttpRoutes = (app, contextFor) => {
  const stallSeconds = setting("FOLKSCOPE_DOWNLOAD_STALL_SECONDS", 60);

  app.get<{ Params: { token: string } }>(`${DOWNLOADS}/:token`, async (request, reply) => {
    const context = contextFor(reply);
    const download = await findDownload(context, request.params.token);
    if (request.raw.httpVersion === "1.0" && !("file" in download)) {
      throw new FolkscopeError(
        "BAD_USER_INPUT",
        "Over HTTP/1.0 a broken download looks whole. Use HTTP/1.1, or export with prepare: true.",
      );
    }
    const response = reply.raw;
    const start = (): void => {
      reply.hijack();
      for (const [name, value] of Object.entries(reply.getHeaders()))
        response.setHeader(name, value ?? "");
      response.writeHead(200, {
        "content-type": download.mediaType,
        "content-disposition": `attachment; filename="${download.fileName}"`,
        "cache-control": "no-store",
        ...("file" in download && { "content-length": download.file.bytes }),
      });
    };

    try {
      // Until the first bytes, a failure can still be answered with its message.
      for await (const chunk of request.method === "HEAD" ? [] : readDownload(context, download)) {
        if (!response.headersSent) start();
        if (!response.write(chunk)) await drained(response, stallSeconds, context.signal);
      }
    } catch (error) {
      if (!response.headersSent) throw error;
      if (!context.signal.aborted) context.reportFault(error);
      // Without its last chunk or its full length, no client takes the response for a whole one.
      response.destroy();
      return;
    }
    if (!response.headersSent) start();
    response.end();
  });
};

/** A client that takes nothing for this long is cut off, which aborts the signal. */
async function drained(
  response: ServerResponse,
  seconds: number,
  signal: AbortSignal,
): Promise<void> {
  const timer = setTimeout(() => response.destroy(), seconds * 1000);
  await once(response, "drain", { signal }).finally(() => clearTimeout(timer));
}
