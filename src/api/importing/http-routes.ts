import multipart from "@fastify/multipart";
import type { FastifyReply, FastifyRequest } from "fastify";
import { FolkscopeError, type ErrorCode } from "../../basics/errors.ts";
import { normalized } from "../../basics/unicode.ts";
import { MAX_FILES, MAX_UPLOAD_BYTES } from "../../importing/limits.ts";
import { Scratch } from "../../importing/scratch.ts";
import { isSystemError } from "../../importing/system-error.ts";
import { checkDatasetName } from "../../store/datasets.ts";
import { startOnlyAttempt } from "../../store/jobs/jobs.ts";
import { runJob } from "../jobs/run-job.ts";
import { pastLimit } from "../limits/limits.ts";
import { runOperation } from "../run-operation.ts";
import { HTTP_STATUS } from "../server/http-errors.ts";
import type { HttpRoutes } from "../server/request-context.ts";
import { DESCRIBE_FILES, IMPORT_FILES } from "./operation.ts";
import { LocalFile } from "./upload.ts";

const JOB = { name: "importFiles", isMutation: true, isLimited: true, touchesAny: false };

const USAGE =
  "Send a form with files and perhaps options, as in " +
  `curl -F file=@tags.csv -F 'options={"dryRun":true}'.`;

/**
 * `POST /import/NAME` imports the files of a form and answers as the `importFiles` mutation does,
 * or with `Prefer: respond-async` with a job. The files wait in a private folder and never in the
 * database, since a log holds addresses. `POST /describe-files` does the same for `describeFiles`.
 */
export const httpRoutes: HttpRoutes = (app, contextFor) => {
  const limits = { fileSize: Infinity, parts: MAX_FILES + 1 };
  void app.register(multipart, { preservePath: true, limits });
  // Any other kind of body is left unread, and gets the message below.
  app.removeContentTypeParser(["application/json", "text/plain"]);
  app.addContentTypeParser("*", (_, __, done) => done(null));

  app.post<{ Params: { dataset: string } }>("/import/:dataset", async (request, reply) => {
    // A client that is refused while it still sends must not be listened to any further.
    reply.header("connection", "close");
    const context = contextFor(reply, "WRITE");
    const { dataset } = request.params;
    checkDatasetName(dataset);
    const scratch = new Scratch(context.signal);
    let job: Promise<void> | undefined;
    try {
      const variables = { dataset, ...(await receive(request, scratch)) };
      if (context.background && /\brespond-async\b/.test(String(request.headers.prefer))) {
        const attempt = await startOnlyAttempt(context.database.pool, {
          ...JOB,
          scopes: [...context.scopes].filter((scope) => scope !== "READ"),
          datasets: [normalized(dataset)],
        });
        job = runJob(
          context,
          attempt,
          { query: IMPORT_FILES, variables },
          context.background.signal,
        );
        reply.status(202);
        return { data: { job: { id: attempt.id } } };
      }
      return withStatus(reply, await runOperation(context, IMPORT_FILES, variables));
    } finally {
      if (job) job.finally(() => scratch.remove()).catch(context.reportFault);
      else await scratch.remove();
    }
  });

  app.post("/describe-files", async (request, reply) => {
    reply.header("connection", "close");
    const context = contextFor(reply, "WRITE");
    const scratch = new Scratch(context.signal);
    try {
      const { files, options } = await receive(request, scratch);
      const variables = { ...(options as object), files };
      return withStatus(reply, await runOperation(context, DESCRIBE_FILES, variables));
    } finally {
      await scratch.remove();
    }
  });
};

type Response = Awaited<ReturnType<typeof runOperation>>;

function withStatus(reply: FastifyReply, response: Response): Response {
  const code = response.errors?.[0].extensions?.code as ErrorCode | undefined;
  reply.status(code ? (HTTP_STATUS[code] ?? 500) : 200);
  return response;
}

async function receive(
  request: FastifyRequest,
  scratch: Scratch,
): Promise<{ files: LocalFile[]; options: unknown }> {
  if (!request.isMultipart() || Object.keys(request.query as object).length > 0)
    throw refusal(USAGE);
  checkSize(Number(request.headers["content-length"] ?? 0));
  let received = 0;
  async function* counted(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      checkSize((received += chunk.length));
      yield chunk;
    }
  }

  const files: LocalFile[] = [];
  let options: unknown;
  try {
    for await (const part of request.parts()) {
      if (part.type === "file") {
        const location = await scratch.save(counted(part.file));
        files.push(new LocalFile({ name: part.filename || part.fieldname, location }));
      } else if (part.fieldname !== "options")
        throw refusal(`The form has a field that is no file. ${USAGE}`);
      else options = typeof part.value === "string" ? JSON.parse(part.value) : part.value;
    }
  } catch (error) {
    if (error instanceof FolkscopeError || isSystemError(error)) throw error;
    throw refusal(`The form cannot be read: ${(error as Error).message}. ${USAGE}`);
  }
  return { files, options };
}

function checkSize(bytes: number): void {
  if (bytes <= MAX_UPLOAD_BYTES) return;
  const remedy = "Compress it, or use folkscope import on the server.";
  throw pastLimit("The upload's size in bytes", MAX_UPLOAD_BYTES, remedy);
}

function refusal(message: string): FolkscopeError {
  return new FolkscopeError("BAD_USER_INPUT", message);
}
