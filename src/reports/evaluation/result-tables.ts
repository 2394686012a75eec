import type { Outcome } from "../../evaluation/outcome.ts";
import type { Table } from "../table.ts";
import { accuracyTable, comparisonsTable, type TableOptions } from "./accuracy-tables.ts";
import {
  beyondAccuracyTable,
  breakdownTable,
  costsTable,
  curvesTable,
  postsTable,
  searchTable,
} from "./detail-tables.ts";

export const RESULT_TABLES = {
  ACCURACY: accuracyTable,
  CURVES: curvesTable,
  COMPARISONS: comparisonsTable,
  BEYOND_ACCURACY: beyondAccuracyTable,
  COSTS: costsTable,
  BY_HISTORY_LENGTH: (outcome, options) => breakdownTable(outcome, "HISTORY_LENGTH", options),
  BY_RESOURCE: (outcome, options) => breakdownTable(outcome, "RESOURCE", options),
  BY_LATER_POSTS: (outcome, options) => breakdownTable(outcome, "LATER_POSTS", options),
  SEARCH: searchTable,
  POSTS: postsTable,
} satisfies Record<string, (outcome: Outcome, options: TableOptions) => Table>;

export type ResultTable = keyof typeof RESULT_TABLES;
