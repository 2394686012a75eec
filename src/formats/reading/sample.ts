import type { ReadOptions } from "../read-options.ts";
import type { SourceFile } from "./source-file.ts";
import type { Table } from "./table.ts";

/** The start of a file, by which formats recognise it. Nothing in it is imported. */
export interface Sample {
  readonly file: SourceFile;
  readonly options: ReadOptions;
  readonly head: Buffer;
  readonly text: string;
  /** Whether the file ends within the sample. */
  readonly isWhole: boolean;
  /** Whole lines that are not blank. */
  readonly lines: readonly string[];
  /** The file seen as a table, if it can be. */
  readonly table?: Table;
}

/** Whether at least half of the lines fit, so that a few bad ones get a message of their own. */
export function mostly(lines: readonly string[], pattern: RegExp): boolean {
  return lines.length > 0 && 2 * lines.filter((line) => pattern.test(line)).length >= lines.length;
}
