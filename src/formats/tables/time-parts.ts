import { secondsOfDay, startOfDay } from "../reading/calendar.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Row, Table } from "../reading/table.ts";
import type { TimeReader } from "../reading/time-reader.ts";
import { filledCells } from "./cell-kinds.ts";
import { textAt } from "./cells.ts";
import { plainHeader } from "./roles.ts";

/** A time stands in one column, in two (date and time of day), or in three to six (year to second). */
export type TimeColumns = readonly number[];

const PARTS = ["year", "month", "day", "hour", "minute", "second"];
const CLOCK_ALONE = /^\d\d?:\d\d/;
const MIDNIGHT = /[T ]00:00:00(?:\.0+)?Z?$/;

/** All the columns that hold the time. `found` is the one with a usual header for it, if any. */
export function timeColumnsOf(
  { columns, firstRows }: Table,
  found: number | undefined,
): TimeColumns {
  const headers = columns.map(plainHeader);
  const parts = PARTS.map((part) =>
    headers.findIndex((name) => name.replace(/^date/, "") === part),
  );
  const lacking = parts.indexOf(-1);
  const calendar = lacking < 0 ? parts : parts.slice(0, lacking);
  if (calendar.length >= 3 && (found === undefined || calendar.includes(found))) return calendar;
  if (found === undefined) return [];

  const isClock = (at: number): boolean =>
    filledCells(firstRows, at).some((cell) => CLOCK_ALONE.test(cell));
  const isDay = (at: number): boolean =>
    !filledCells(firstRows, at).some((cell) => cell.replace(MIDNIGHT, "").includes(":"));
  // `posted_date` goes with `posted_time`, and not with `reading_time`.
  const stem = (at: number): string => headers[at].replace(/timeofday|date|time|day|clock/, "");
  const partners = [...headers.keys()].filter(
    (at) => at !== found && stem(at) === stem(found) && stem(at) !== headers[at],
  );
  if (isClock(found)) {
    const date = partners.find((at) => !isClock(at));
    return date === undefined ? [found] : [date, found];
  }
  const clock = isDay(found) ? partners.find(isClock) : undefined;
  return clock === undefined ? [found] : [found, clock];
}

/** A row's time as one text, from one column or from a date and a time of day. */
export function writtenTime([column, clock]: TimeColumns): (row: Row) => string {
  if (clock !== undefined) {
    return (row) =>
      `${textAt(row, column).trim().replace(MIDNIGHT, "")} ${textAt(row, clock).trim()}`;
  }
  // Nanoseconds since 1970 are too large to be exact, but not by enough to matter.
  return (row) => (typeof row[column] === "number" ? String(row[column]) : textAt(row, column));
}

/** The time in columns for the year, the month and so on, or nothing if they are all blank. */
export function timeOfParts(times: TimeReader, row: Row, columns: TimeColumns): number | undefined {
  const part = (index: number): number =>
    index < columns.length ? Number(row[columns[index]]) : 0;
  const time = startOfDay(part(0), part(1), part(2)) + secondsOfDay(part(3), part(4), part(5));
  if (Number.isInteger(time)) return times.fromLocal(time);
  const [year, month, day, ...clock] = columns.map((at) => textAt(row, at));
  const given = [day, month, year, ...clock].join(" ");
  if (given.trim() === "") return undefined;
  throw new MalformedRow(`${quoted(given)} is not a day, month and year.`);
}
