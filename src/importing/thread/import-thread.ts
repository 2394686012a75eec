// The thread that parses files and turns their records into rows. It has no connection of its own:
// its statements run in the transaction that `runOnThread` was given.
import { parentPort, type MessagePort } from "node:worker_threads";
import type pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import type { RemoteCopier } from "../../store/binary-copy.ts";
import { describeFiles } from "../describe-files.ts";
import { runImport } from "../run-import.ts";
import type { FromThread, ImportTask, QueryAnswer, ToThread } from "./messages.ts";

const port = parentPort as MessagePort;
const unanswered: ((answer: QueryAnswer) => void)[] = [];

const PROGRESS_INTERVAL_MILLISECONDS = 50;

function send(message: FromThread): void {
  // A small chunk shares its memory with other buffers, and has to be copied.
  const chunks = message.kind === "copy" ? message.chunks : [];
  const large = chunks.filter(({ buffer }) => buffer.byteLength > Buffer.poolSize);
  port.postMessage(
    message,
    large.map(({ buffer }) => buffer as ArrayBuffer),
  );
}

let lastReport = { step: "", time: 0 };

function progress(step: string, share: number): void {
  const time = performance.now();
  if (step === lastReport.step && time - lastReport.time < PROGRESS_INTERVAL_MILLISECONDS) return;
  lastReport = { step, time };
  send({ kind: "progress", step, share });
}

function ask(message: FromThread): Promise<QueryAnswer> {
  send(message);
  return new Promise((resolve) => unanswered.push(resolve));
}

const client = {
  query: (text: string | pg.QueryConfig, values?: unknown[]) =>
    ask({ kind: "query", query: typeof text === "string" ? { text, values } : text }),
  async copyIn(statement, chunks) {
    await ask({ kind: "copy", statement, chunks });
  },
} as pg.PoolClient & RemoteCopier;

async function run(task: ImportTask): Promise<void> {
  try {
    const report = task.onlyDescribes
      ? await describeFiles(task.inputs, task.options, task.scratchFolder)
      : await runImport(client, task, progress);
    send({ kind: "done", report });
  } catch (error) {
    if (!(error instanceof FolkscopeError)) throw error;
    send({ kind: "refused", code: error.code, message: error.message });
  }
}

port.on("message", (message: ToThread) => {
  if ("task" in message) void run(message.task);
  else unanswered.shift()?.(message.answer);
});
