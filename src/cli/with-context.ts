import { setMaxListeners } from "node:events";
import { inspect } from "node:util";
import { ALL_SCOPES, type Context } from "../api/context.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { withServices, type Services } from "../compute/services.ts";
import { removeAbandonedScratch } from "../importing/abandoned-scratch.ts";
import { asOutage } from "../store/outage.ts";
import { clearProgress, say, terminalProgress } from "./terminal.ts";

/**
 * Runs a command's work on the database, as its owner. The first Ctrl-C cancels the work through
 * the context's signal, so that everything closes in order; the second ends the process.
 */
export function withContext<T>(
  work: (context: Context) => Promise<T>,
  reportFault: Services["reportFault"] = (error) =>
    say(asOutage(error) ? String(error) : inspect(error)),
): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      // npm passes on the Ctrl-C that the terminal has just sent to both of us.
      setTimeout(() => process.once(name, () => process.exit(130)), 500).unref();
      controller.abort(new FolkscopeError("CANCELLED", "Cancelled."));
    });
  }
  removeAbandonedScratch();
  return withServices({ log: say, reportFault }, (services) =>
    work({ ...services, scopes: ALL_SCOPES, signal, progress: terminalProgress() }).finally(
      clearProgress,
    ),
  );
}
