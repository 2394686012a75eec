import type { FileOption } from "./read-options.ts";
import type { Reading } from "./reading/reading.ts";
import type { Sample } from "./reading/sample.ts";

/** A kind of file that can be imported. Each has one line in the registry. */
export interface Format {
  /** What `--format` calls it. */
  readonly name: string;
  /** Set if its files hold no posts or requests themselves, and only describe those of other files. */
  readonly isSupplement?: boolean;
  /** Set if the format stores no address, agent or query string, and so may be guessed for a log. */
  readonly mayReadLogs?: boolean;
  /** Set if its files are tables, so that `--format csv` and the like can mean it. */
  readonly readsTables?: boolean;
  recognises(sample: Sample): boolean;
  /** Whether the file is one of Folkscope's own exports. That is asked before any format is guessed. */
  isOwnExport?(sample: Sample): boolean;
  /** Whether the guess is a weak one. Such a file is skipped in a folder that has a surer one. */
  isLastResort?(sample: Sample): boolean;
  /** The options that have an effect on this file. The default is `EVENT_OPTIONS`. */
  takes?(sample: Sample): readonly FileOption[];
  /** The files beside this one that must not be imported by themselves, each with the reason. */
  setsAside?(fileName: string): [name: string, reason: string][];
  read(reading: Reading): Promise<void>;
}

export function setAside(names: readonly string[], reason: string): [string, string][] {
  return names.map((name) => [name, reason]);
}
