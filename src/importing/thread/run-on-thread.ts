import { on } from "node:events";
import type { Worker } from "node:worker_threads";
import type pg from "pg";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import { MACHINE_BYTES } from "../../machine.ts";
import { copyIn } from "../../store/binary-copy.ts";
import type { ImportReport } from "../import-files.ts";
import { Scratch } from "../scratch.ts";
import type { FromThread, ImportTask, QueryAnswer, ToThread } from "./messages.ts";
import { HEAP_MEGABYTES, keepThread, takeThread } from "./spare-thread.ts";

export interface Caller {
  readonly progress: Progress;
  readonly signal?: AbortSignal;
}

/**
 * The rest of the memory is left to PostgreSQL, and to a table of names that doubles between two
 * checks.
 */
const MAX_PROCESS_BYTES = 0.7 * MACHINE_BYTES;

/** A thread that has worked for longer is ended, which frees all that it has gathered. */
const MAX_MILLISECONDS_OF_KEPT_THREAD = 1000;

/**
 * Runs an import on a thread, and that thread's statements on the client, which a dry run does
 * without. A server goes on answering meanwhile, and outlives a file that fills the thread's heap.
 */
export async function runOnThread<Report = ImportReport>(
  client: pg.ClientBase | undefined,
  task: Omit<ImportTask, "scratchFolder">,
  caller: Caller,
): Promise<Report> {
  const [thread, scratch, start] = [takeThread(), new Scratch(), performance.now()];
  try {
    thread.postMessage({ task: { ...task, scratchFolder: scratch.folder } } satisfies ToThread);
    const report = await serve(thread, client as pg.ClientBase, caller);
    if (performance.now() - start < MAX_MILLISECONDS_OF_KEPT_THREAD) keepThread(thread);
    else void thread.terminate();
    return report as Report;
  } catch (error) {
    await thread.terminate();
    caller.signal?.throwIfAborted();
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw tooLarge(`${HEAP_MEGABYTES} MB of heap`, "raise NODE_OPTIONS=--max-old-space-size");
  } finally {
    await scratch.remove();
  }
}

async function serve(
  thread: Worker,
  client: pg.ClientBase,
  { progress, signal }: Caller,
): Promise<unknown> {
  const reply = ({ rows = [], rowCount = null }: Partial<QueryAnswer>): void =>
    thread.postMessage({ answer: { rows, rowCount } } satisfies ToThread);

  for await (const [message] of on(thread, "message", { signal }) as AsyncIterable<[FromThread]>) {
    switch (message.kind) {
      case "query":
        reply(await client.query(message.query));
        break;
      case "copy":
        await copyIn(client, message.statement, message.chunks);
        reply({});
        break;
      case "progress":
        requireRoomForNames();
        progress(message.step, message.share);
        break;
      case "refused":
        throw new FolkscopeError(message.code, message.message);
      case "done":
        return message.report;
    }
  }
  throw new Error("The import's thread has gone.");
}

/** Names and titles are kept outside the heap, where the thread's limit does not reach. */
function requireRoomForNames(): void {
  if (process.memoryUsage.rss() <= MAX_PROCESS_BYTES) return;
  throw tooLarge(`${Math.floor(MAX_PROCESS_BYTES / 2 ** 20)} MB of memory`, "use a larger machine");
}

function tooLarge(limit: string, remedy: string): FolkscopeError {
  const message = `The import needs more than ${limit}. Import the rows in several parts, or ${remedy}.`;
  return new FolkscopeError("LIMIT_EXCEEDED", message);
}
