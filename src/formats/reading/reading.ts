import type { ReadOptions } from "../read-options.ts";
import type { DataRecord } from "../records.ts";
import { linesOf, SIMULATED_MARK } from "./lines.ts";
import { RecordSink } from "./record-sink.ts";
import { attempt, MalformedRow, type Batches } from "./rows.ts";
import type { Sample } from "./sample.ts";
import { badFile, type SourceFile } from "./source-file.ts";
import { Tally, type Fate } from "./tally.ts";
import { encodingOf, type TextRules, type TextSource } from "./text.ts";
import { TimeReader } from "./time-reader.ts";

/** What the reading of one file needs from the import around it. */
export interface Surroundings {
  /** The site's host. The first file of requests settles it, unless it is known before. */
  site: string | undefined;
  write(records: DataRecord[]): Promise<void>;
  onProgress(share: number): void;
  /** Starts reading a file beside this one, such as the one that holds its titles. */
  companion(name: string): Promise<Reading | undefined>;
}

/** One file being read: a format says how to cut it into rows and what each row means. */
export class Reading {
  readonly sample: Sample;
  readonly file: SourceFile;
  readonly options: ReadOptions;
  readonly surroundings: Surroundings;
  readonly tally = new Tally();
  readonly records: RecordSink;
  readonly times: TimeReader;
  /** What messages call a place in the file. */
  unit: "line" | "row" = "line";
  /** If set, a table may leave the cells of other columns empty. */
  usedColumns?: Set<number>;
  /** Whether rows may hold private data, so that the report must not show them. */
  isPrivate = false;
  isSimulated: boolean;

  constructor(sample: Sample, surroundings: Surroundings) {
    this.sample = sample;
    this.file = sample.file;
    this.options = sample.options;
    this.surroundings = surroundings;
    this.isSimulated = sample.text.startsWith(SIMULATED_MARK);
    this.records = new RecordSink(this.options, this.tally);
    this.times = new TimeReader(this.options);
  }

  text(rules?: TextRules): TextSource {
    const encoding = encodingOf(this.sample.head, this.options, rules);
    if (encoding !== "utf-8") this.tally.settings.set("encoding", encoding);
    return {
      file: this.file,
      encoding,
      replacesInvalidBytes: rules?.replacesInvalidBytes,
      onProgress: (share) => this.surroundings.onProgress(share),
    };
  }

  eachLine(interpret: (line: string) => Fate): Promise<void> {
    return this.each(linesOf(this.text()), interpret);
  }

  /** Counts each row under the fate that `interpret` gives it, and passes its records on. */
  async each<Row>(
    batches: Batches<Row>,
    interpret: (row: Row) => Fate,
    show: (row: Row) => string = String,
  ): Promise<void> {
    for await (const { rows, lines } of batches) {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const outcome = row instanceof MalformedRow ? row : this.outcomeOf(interpret, row);
        if (outcome === "kept") this.tally.keptRows++;
        else if (outcome instanceof MalformedRow) this.skip(outcome, lines[index]);
        else if (outcome !== "comment") this.drop(outcome, lines[index], row as Row, show);
      }
      await this.flush();
    }
  }

  async flush(): Promise<void> {
    const { pending } = this.records;
    this.records.pending = [];
    if (pending.length > 0) await this.surroundings.write(pending);
  }

  /** A malformed row leaves none of its records behind. */
  private outcomeOf<Row>(interpret: (row: Row) => Fate, row: Row): Fate | MalformedRow {
    const { pending } = this.records;
    const before = pending.length;
    const outcome = attempt(interpret, row);
    if (outcome instanceof MalformedRow) pending.length = before;
    return outcome;
  }

  private skip({ message }: MalformedRow, line: number): void {
    if (!this.options.skipMalformed) {
      const problem = `${message} To leave such rows out, use --skip-malformed.`;
      throw badFile(this.file, problem, `${this.unit} ${line}`);
    }
    this.tally.drop("malformed", line, () => (this.isPrivate ? undefined : message));
  }

  private drop<Row>(fate: Fate, line: number, row: Row, show: (row: Row) => string): void {
    const isPrivate = this.isPrivate || fate === "private";
    this.tally.drop(fate, line, () => (isPrivate ? undefined : show(row)));
  }
}
