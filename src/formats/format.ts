import type { Reading } from "./reading/reading.ts";
import type { Sample } from "./reading/sample.ts";

/** A kind of file that can be imported. Each has one line in the registry. */
export interface Format {
  /** What `--format` calls it. */
  readonly name: string;
  /** Set where so many files would fit that it is no guess to make among a folder's posts. */
  readonly isLastResort?: boolean;
  /** Set where a file only adds to what others hold, be that posts or trails. */
  readonly isSupplement?: boolean;
  recognises(sample: Sample): boolean;
  /** Files beside this one that are not to be imported on their own: name and reason. */
  setsAside?(fileName: string): [name: string, reason: string][];
  read(reading: Reading): Promise<void>;
}

export function setAside(names: readonly string[], reason: string): [string, string][] {
  return names.map((name) => [name, reason]);
}
