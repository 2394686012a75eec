import { randomUUID } from "node:crypto";
import { lstatSync, readdirSync, rmSync } from "node:fs";
import { tmpdir, uptime } from "node:os";
import { join } from "node:path";

const SCRATCH_NAME = /^folkscope-import-(\d+)-[\da-f-]{36}$/;

/** It names its process, so that a later one can tell whether it is still in use. */
export function newScratchFolder(): string {
  return join(tmpdir(), `folkscope-import-${process.pid}-${randomUUID()}`);
}

/** Removes what killed processes have left, which may be raw logs. Call it before any import starts. */
export function removeAbandonedScratch(): void {
  const bootTime = Date.now() - 1000 * uptime();
  for (const name of namesIn(tmpdir())) {
    const processId = Number(SCRATCH_NAME.exec(name)?.[1]);
    const folder = join(tmpdir(), name);
    const stats = processId > 0 && lstatSync(folder, { throwIfNoEntry: false });
    if (!stats || stats.uid !== (process.getuid?.() ?? stats.uid)) continue;
    // A container that is started again gives its server the same process id.
    const isInUse = stats.mtimeMs > bootTime && processId !== process.pid && isRunning(processId);
    if (!isInUse) rmSync(folder, { recursive: true, force: true });
  }
}

/** A folder that cannot be listed is no reason to refuse a command. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch {
    return false;
  }
}
