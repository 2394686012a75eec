const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_LENGTH = 200;

/**
 * What became of a row: "kept", "comment" for what counts as no row at all, or else the reason for
 * which it was dropped, in the words of the report.
 */
export type Fate = string;

export interface Dropped {
  readonly reason: string;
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
  readonly dropped = new Map<string, Dropped>();
  /** What was decided about the file, such as its separator or its columns. */
  readonly settings = new Map<string, string>();

  get readRows(): number {
    return [...this.dropped.values()].reduce((sum, { rows }) => sum + rows, this.keptRows);
  }

  drop(reason: string, line: number, show: () => string | undefined): void {
    let dropped = this.dropped.get(reason);
    if (!dropped) this.dropped.set(reason, (dropped = { reason, rows: 0, examples: [] }));
    if (dropped.rows++ < MAX_EXAMPLES) {
      dropped.examples.push({ line, text: show()?.slice(0, MAX_EXAMPLE_LENGTH).toWellFormed() });
    }
  }
}
