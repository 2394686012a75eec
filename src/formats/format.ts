import type { FileOption } from "./read-options.ts";
import type { Reading } from "./reading/reading.ts";
import type { Sample } from "./reading/sample.ts";

/** A kind of file that can be imported. Each has one line in the registry. */
export interface Format {
  /** What `--format` calls it. */
  readonly name: string;
  /** Set where a file only adds to what others hold, be that posts or trails. */
  readonly isSupplement?: boolean;
  /** Set if the format stores no address, agent or query string, and so may be guessed for a log. */
  readonly mayReadLogs?: boolean;
  /** Set if its files are tables, so that `--format csv` and the like can mean it. */
  readonly readsTables?: boolean;
  recognises(sample: Sample): boolean;
  /** Whether Folkscope itself wrote the file in this format, which settles it before any other. */
  isOwnExport?(sample: Sample): boolean;
  /** Whether so many files fit as well as this one that it is no guess to make among other posts. */
  isLastResort?(sample: Sample): boolean;
  /** The options that have an effect on this file. The default is `EVENT_OPTIONS`. */
  takes?(sample: Sample): readonly FileOption[];
  /** Files beside this one that are not to be imported on their own: name and reason. */
  setsAside?(fileName: string): [name: string, reason: string][];
  read(reading: Reading): Promise<void>;
}

export function setAside(names: readonly string[], reason: string): [string, string][] {
  return names.map((name) => [name, reason]);
}
