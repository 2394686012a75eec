import pg from "pg";

/** The driver has these for its own deprecated `cancel`, and its types leave them out. */
interface CancelConnection extends pg.Connection {
  connect(portOrPath: number | string, host?: string): void;
  cancel(processID: number, secretKey: number): void;
}

type Cancellable = pg.Client & { readonly processID: number; readonly secretKey: number };

/**
 * Cancels what a connection is running when the signal aborts. The returned function ends the watch,
 * and says whether it fired: a late cancellation could then hit the connection's next statement.
 */
export function stopOnAbort(
  running: pg.ClientBase,
  signal: AbortSignal | undefined,
): () => boolean {
  let hasFired = false;
  const cancel = (): void => {
    hasFired = true;
    sendCancelRequest(running as Cancellable);
  };
  signal?.addEventListener("abort", cancel);
  return () => {
    signal?.removeEventListener("abort", cancel);
    return hasFired;
  };
}

/**
 * The protocol's own request needs no free connection, and a pooler such as PgBouncer passes it on to
 * the right one. If it fails, the statement runs to its end, and nobody waits for either.
 */
function sendCancelRequest({ host, port, processID, secretKey }: Cancellable): void {
  const connection = new pg.Connection() as CancelConnection;
  connection.on("error", () => {}).once("connect", () => connection.cancel(processID, secretKey));
  if (host.startsWith("/")) connection.connect(`${host}/.s.PGSQL.${port}`);
  else connection.connect(port, host);
}
