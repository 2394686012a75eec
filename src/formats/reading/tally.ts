const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 200;

export type DropReason =
  | "malformed"
  | "no tags"
  | "only automatic tags"
  | "no user"
  | "private"
  | "spammer"
  | "user not in the sample"
  | "outside the time range"
  | "repeated header"
  | "header"
  | "count of 0"
  | "no text"
  | "an asset or an excluded path"
  | "not a bookmark"
  | "address too long"
  | "not a question"
  | "the dump's watermark"
  | "not a request"
  | "another site"
  | "no such resource"
  | "resource not tagged";

/** What became of a row. A comment is counted as no row at all. */
export type Fate = "kept" | "comment" | DropReason;

export interface Dropped {
  readonly reason: DropReason;
  rows: number;
  /** The text is left out where it may be private. */
  readonly examples: { readonly line: number; readonly text?: string }[];
}

/** The account of one file. Every row that is read is either kept or dropped for one reason. */
export class Tally {
  keptRows = 0;
  /** Automatic tags that were left out, also those of rows that were kept. */
  automaticTags = 0;
  rowsWithoutTime = 0;
  readonly dropped = new Map<DropReason, Dropped>();
  /** What was decided about the file, such as its separator or its columns. */
  readonly settings = new Map<string, string>();

  get readRows(): number {
    return [...this.dropped.values()].reduce((sum, { rows }) => sum + rows, this.keptRows);
  }

  drop(reason: DropReason, line: number, show: () => string | undefined): void {
    let dropped = this.dropped.get(reason);
    if (!dropped) this.dropped.set(reason, (dropped = { reason, rows: 0, examples: [] }));
    if (dropped.rows++ < MAX_EXAMPLES) {
      dropped.examples.push({ line, text: show()?.slice(0, MAX_EXAMPLE_LENGTH).toWellFormed() });
    }
  }
}
