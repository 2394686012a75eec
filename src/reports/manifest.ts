import { createRequire } from "node:module";
import { FolkscopeError } from "../basics/errors.ts";

export const VERSION: string = (
  createRequire(import.meta.url)("../../package.json") as { version: string }
).version;

/** All that a result depends on. The same version gives the same digits from it. */
export interface Manifest<Settings = unknown> {
  readonly kind: string;
  /** The version of Folkscope. */
  readonly version: string;
  readonly dataset: string;
  readonly isSimulated: boolean;
  readonly fingerprint: string;
  /** With every default and seed written out. */
  readonly settings: Settings;
}

/** Refuses to call a run on other data a repeat. The data set's name may differ. */
export function requireSameData(manifest: Manifest, dataset: string, fingerprint: string): void {
  if (manifest.fingerprint === fingerprint) return;
  throw new FolkscopeError(
    "CONFLICT",
    `The data set "${dataset}" does not hold the data that this run was made on: its fingerprint ` +
      `is ${fingerprint}, and the manifest's is ${manifest.fingerprint}. Import the original ` +
      `files into a new data set and repeat the run there.`,
  );
}
