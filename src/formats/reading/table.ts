import type { Batches } from "./rows.ts";
import type { TextSource } from "./text.ts";

/** A row's cells, in the order of the columns. Those of JSON and Parquet need not be text. */
export type Row = readonly unknown[];

/** CSV, TSV, JSON or Parquet, seen alike. */
export interface Table {
  /** Such as "comma-separated". */
  readonly layout: string;
  readonly columns: readonly string[];
  /** The first rows, which may have been decoded loosely. */
  readonly firstRows: readonly Row[];
  rows(reader: TableReader): Batches<Row>;
}

/** What a table needs from whoever reads its rows. */
export interface TableReader {
  /** What messages call a place in the file. */
  unit: "line" | "row";
  /** If set, the cells of other columns may be left empty. */
  readonly usedColumns?: ReadonlySet<number>;
  text(): TextSource;
}
