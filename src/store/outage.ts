import { FolkscopeError } from "../basics/errors.ts";

const FREE_SPACE = "is full. Free some space and try again; nothing was half written.";
const LOST = "The connection to PostgreSQL was lost. Try again; nothing was half written.";

/** By SQLSTATE or system error code. None of these is a fault of Folkscope's or of the request. */
const OUTAGES: readonly [codes: RegExp, message: string][] = [
  [/^53100$/, `PostgreSQL's disk ${FREE_SPACE}`],
  [/^(ENOSPC|EDQUOT)$/, `The disk ${FREE_SPACE}`],
  [
    /^(53200|ERR_WORKER_OUT_OF_MEMORY)$/,
    "This work ran out of memory. Try it on a sample of the data, or with smaller settings.",
  ],
  [/^53300$/, "PostgreSQL has no free connection. Try again, or raise its max_connections."],
  [
    /^(08\w{3}|57P0[123]|ECONNREFUSED|ECONNRESET|Connection terminated.*|.* is not queryable)$/,
    LOST,
  ],
];

/** The error in words for the user, if it is one of the machine's that trying again can mend. */
export function asOutage(error: unknown): FolkscopeError | undefined {
  if (!(error instanceof Error)) return undefined;
  // The driver's own errors have a message and no code.
  const { code = error.message } = error as NodeJS.ErrnoException;
  const [, message] = OUTAGES.find(([codes]) => codes.test(code)) ?? [];
  return message ? new FolkscopeError("UNAVAILABLE", message, { cause: error }) : undefined;
}

export function fullDisk(place: string, cause?: unknown): FolkscopeError {
  return new FolkscopeError("UNAVAILABLE", `The disk that holds ${place} ${FREE_SPACE}`, { cause });
}

/** A failed write does not say where it was writing. Any other error is returned as it is. */
export function namingFullDisk(place: string, error: unknown): unknown {
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  return code === "ENOSPC" || code === "EDQUOT" ? fullDisk(place, error) : error;
}
