import { TIME_OPTIONS, type FileOption } from "../read-options.ts";
import type { Sample } from "../reading/sample.ts";
import { columnsOf } from "./columns.ts";
import { timeColumnsOf } from "./time-parts.ts";

/** The options that a table of posts or requests follows, which depend on the columns it has. */
export function eventTableOptions(sample: Sample): FileOption[] {
  const { user, time } = columnsOf(sample);
  const hasTime = sample.table && timeColumnsOf(sample.table, time).length > 0;
  const owner: FileOption[] = user === undefined ? ["user"] : [];
  return ["columns", "userSample", ...owner, ...(hasTime ? TIME_OPTIONS : [])];
}
