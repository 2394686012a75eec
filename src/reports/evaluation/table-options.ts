import type { Measure } from "../../evaluation/hits.ts";
import type { Inference } from "../../evaluation/significance.ts";
import type { Table, TableColumn } from "../table.ts";

export interface TableOptions extends Inference {
  /** The columns of tables that compare recommenders. */
  readonly measures: readonly Measure[];
  /** The length of the lists in the other tables. */
  readonly k: number;
  readonly intervals: boolean;
  /** The label of the recommender that all are tested against, in place of all pairs. */
  readonly baseline?: string | null;
  /** The counts at which a breakdown's groups start. */
  readonly bins?: readonly number[] | null;
}

/** One data set's part of a table. */
export type TableBody = Omit<Table, "caption">;

export const RECOMMENDER: TableColumn = { title: "Recommender" };
/** A table has this column only if one of its cells says something. */
export const REMARK: TableColumn = { title: "Remark" };
