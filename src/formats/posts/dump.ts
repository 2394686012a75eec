import { mostly, type Sample } from "../reading/sample.ts";
import { findColumns } from "../tables/columns.ts";

/** Whether most lines are rows of a dump. With a header, or with columns given, it is an ordinary table. */
export function isDumpOf({ lines, table, options }: Sample, row: RegExp): boolean {
  const hasHeader =
    !row.test(lines[0]) && Object.keys(findColumns(table?.columns ?? [], {})).length > 1;
  return !options.columns && !hasHeader && mostly(lines, row);
}
