import type { Progress } from "../basics/progress.ts";
import { printable } from "../reports/printable.ts";

const CLEAR_LINE = "\r\x1b[K";

/** A log that is no terminal gets a line of progress only this often. */
const LOGGED_PROGRESS_MILLISECONDS = 5000;

/** Messages and progress go to standard error, which leaves standard output to results. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`${inert(message)}\n`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

export function terminalProgress(): Progress {
  const { isTTY, columns } = process.stderr;
  let lastShown = performance.now();
  return (step, share) => {
    if (performance.now() - lastShown < (isTTY ? 100 : LOGGED_PROGRESS_MILLISECONDS)) return;
    lastShown = performance.now();
    const line = inert(`${String(Math.floor(share * 100)).padStart(3)} %  ${step}`);
    process.stderr.write(isTTY ? CLEAR_LINE + line.slice(0, (columns || 80) - 1) : `${line}\n`);
  };
}

/** A name from a user's file must not be able to send the terminal commands. */
export function inert(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** JSON leaves the control characters from DEL on as they are, and terminals obey some of them. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
