import type pg from "pg";
import type { ErrorCode } from "../../basics/errors.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { FileDescription } from "../describe-files.ts";
import type { Input } from "../find-files.ts";
import type { ImportOptions, ImportReport } from "../import-files.ts";

/** One import, as the thread is given it. */
export interface ImportTask {
  readonly inputs: readonly Input[];
  readonly options: ImportOptions;
  /** Absent only in a dry run for a data set that does not exist yet. */
  readonly dataset: Dataset | undefined;
  /** Set to describe the files' columns, and import nothing. */
  readonly onlyDescribes?: boolean;
  /** Where unpacked files may go. The thread makes it if need be, and its caller removes it. */
  readonly scratchFolder: string;
}

export type QueryAnswer = Pick<pg.QueryResult, "rows" | "rowCount">;

/** Statements are answered in the order in which they were sent. One that fails ends the thread. */
export type ToThread = { readonly task: ImportTask } | { readonly answer: QueryAnswer };

export type FromThread =
  | { readonly kind: "query"; readonly query: pg.QueryConfig }
  | { readonly kind: "copy"; readonly statement: string; readonly chunks: Uint8Array[] }
  | { readonly kind: "progress"; readonly step: string; readonly share: number }
  | { readonly kind: "done"; readonly report: ImportReport | FileDescription[] }
  // An error loses its class between threads, so one that is meant for the user travels as data.
  | { readonly kind: "refused"; readonly code: ErrorCode; readonly message: string };
