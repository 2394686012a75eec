import { hasYearLast, orderShownBy } from "../reading/calendar.ts";
import type { Reading } from "../reading/reading.ts";
import { quoted, survey } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Row, Table } from "../reading/table.ts";
import { timeOfParts, writtenTime, type TimeColumns } from "./time-parts.ts";

const COMPACT_DATE =
  /^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(?:T?(\d\d)(\d\d)(\d\d)(Z?))?$/;
/** A spreadsheet's day numbers for 1982 to 2064. Read as seconds, all would lie on 1 January 1970. */
const DAY_NUMBER = /^[345]\d{4}(\.\d+)?$/;
const YEAR = /^(?:19|20)\d\d$/;

/** Reads a table's times, once the column as a whole has settled what they mean. */
export async function timeColumn(
  reading: Reading,
  table: Table,
  columns: TimeColumns,
): Promise<(row: Row) => number | undefined> {
  const { times, tally } = reading;
  if (columns.length === 0) return () => undefined;
  if (columns.length > 2) return (row) => timeOfParts(times, row, columns);
  const written = writtenTime(columns);
  const firstTimes: string[] = [];
  await survey(table.rows(reading), (row) => {
    const text = written(row).trim();
    return text !== "" && firstTimes.push(text) >= 500;
  });
  const allFit = (pattern: RegExp): boolean =>
    firstTimes.length > 0 && firstTimes.every((text) => pattern.test(text));

  if (!times.dateOrder && firstTimes.some(hasYearLast)) {
    await survey(table.rows(reading), (row) => {
      times.dateOrder = orderShownBy(written(row).trim());
      return times.dateOrder !== undefined;
    });
  }
  if (times.dateOrder) tally.settings.set("date order", times.dateOrder);
  if (times.unit) return (row) => times.read(written(row));

  const isCalledDate = /date|year/i.test(table.columns[columns[0]]);
  const isFractional = firstTimes.some((text) => text.includes("."));
  if ((allFit(DAY_NUMBER) && (isCalledDate || isFractional)) || (allFit(YEAR) && isCalledDate)) {
    throw badFile(
      reading.file,
      `times such as ${quoted(firstTimes[0])} do not look like seconds since 1970. Write them as ` +
        "dates, or say what they count with --time-unit SECONDS or --time-unit SPREADSHEET_DAYS.",
    );
  }
  if (!allFit(COMPACT_DATE)) return (row) => times.read(written(row));
  tally.settings.set("times", "dates without separators");
  return (row) => times.read(withSeparators(written(row).trim()));
}

function withSeparators(text: string): string {
  const match = COMPACT_DATE.exec(text);
  if (!match) return text;
  const [, year, month, day, hours, minutes, seconds, zone] = match;
  return `${year}-${month}-${day}${hours ? ` ${hours}:${minutes}:${seconds}${zone}` : ""}`;
}
