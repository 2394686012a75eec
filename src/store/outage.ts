import { statfsSync } from "node:fs";
import { FolkscopeError } from "../basics/errors.ts";

const FREE_SPACE = "is full. Free some space and try again; nothing was half written.";
const CONNECTION_LOST =
  "The connection to PostgreSQL was lost. Try again; nothing was half written.";
const DATABASE_FULL = `PostgreSQL's disk ${FREE_SPACE}`;
const NO_SPACE = /^(ENOSPC|EDQUOT)$/;

/** PostgreSQL cannot go on without room for the next file of its write-ahead log. */
const WAL_SEGMENT_BYTES = 2 ** 24;

const stoppedBy = (setting: string): string =>
  `PostgreSQL stopped the work, as its ${setting} does; nothing was half written. ` +
  `To lift that limit, add options=-c%20${setting}=0 to the parameters of DATABASE_URL.`;

/** By SQLSTATE or system error code. None of these is a fault of Folkscope's or of the request. */
const OUTAGES: readonly [codes: RegExp, message: string][] = [
  [/^53100$/, DATABASE_FULL],
  [NO_SPACE, `The disk ${FREE_SPACE}`],
  [
    /^53200$/,
    "PostgreSQL ran out of memory. Try a sample of the data, or give it more. For a backup of " +
      "hundreds of data sets, raise its max_locks_per_transaction.",
  ],
  [/^57014$/, stoppedBy("statement_timeout")],
  [/^55P03$/, stoppedBy("lock_timeout")],
  [/^25P04$/, stoppedBy("transaction_timeout")],
  [/^53300$/, "PostgreSQL has no free connection. Try again, or raise its max_connections."],
];

const LOST_CONNECTIONS = [
  /^(08\w{3}|57P0[123]|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH)$/,
  // Prisma's codes for the same, and the driver's own errors, which have a message and no code.
  /^(P100[18]|P1017|Connection terminated.*|.* is not queryable)$/,
];

/** The only outage that ends by itself, so that a job can simply start again. */
class ConnectionLost extends FolkscopeError {}

interface Failure extends NodeJS.ErrnoException {
  /** Where Prisma keeps the SQLSTATE. */
  readonly meta?: { driverAdapterError?: { cause: { originalCode?: string } } };
}

/** Where this process's embedded server writes. A full disk can crash it with no word to its clients. */
export const serverFolders: Set<string> = new Set();

/** The error in words for the user, if it is one of the machine's that trying again can mend. */
export function asOutage(error: unknown): FolkscopeError | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = codeOf(error);
  // A partition, such as posts_7, is missing only if its data set was deleted during the request.
  if (code === "42P01" && /[a-z]_\d+\b/.test(error.message)) {
    return new FolkscopeError("NOT_FOUND", "The data set has been deleted.", { cause: error });
  }
  if (LOST_CONNECTIONS.some((codes) => codes.test(code))) {
    return [...serverFolders].some(isFull)
      ? new FolkscopeError("UNAVAILABLE", DATABASE_FULL, { cause: error })
      : new ConnectionLost("UNAVAILABLE", CONNECTION_LOST, { cause: error });
  }
  const [, message] = OUTAGES.find(([codes]) => codes.test(code)) ?? [];
  return message ? new FolkscopeError("UNAVAILABLE", message, { cause: error }) : undefined;
}

export function isConnectionLost(error: unknown): boolean {
  return (asOutage(error) ?? error) instanceof ConnectionLost;
}

function codeOf({ message, code = message, meta }: Failure): string {
  // After a crash on a full disk, PostgreSQL refuses each connection with this and no code for it.
  if (message.includes("could not write init file")) return "53100";
  // The Unix socket of a server that has stopped.
  if (message.includes("connect ENOENT")) return "ECONNREFUSED";
  return meta?.driverAdapterError?.cause.originalCode ?? code;
}

export function fullDisk(place: string, cause?: unknown): FolkscopeError {
  return new FolkscopeError("UNAVAILABLE", `The disk that holds ${place} ${FREE_SPACE}`, { cause });
}

/** A failed write does not say where it was writing. Any other error is returned as it is. */
export function namingFullDisk(place: string, error: unknown): unknown {
  const { code = "" } = (error ?? {}) as NodeJS.ErrnoException;
  return NO_SPACE.test(code) ? fullDisk(place, error) : error;
}

/** Whether PostgreSQL would find too little room in a folder. One that is gone is not full. */
export function isFull(folder: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize < WAL_SEGMENT_BYTES;
  } catch {
    return false;
  }
}
