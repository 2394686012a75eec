import type { DateOrder } from "../read-options.ts";
import { MalformedRow, quoted } from "./rows.ts";

/** A date as written, and the text that follows it. */
export interface WrittenDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly rest: string;
}

/** Seconds into the day, and the zone's offset in seconds if one is written. */
export interface WrittenClock {
  readonly seconds: number;
  readonly offset?: number;
}

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)/;
const DAY_AND_NAME = new RegExp(`^${WEEKDAY}(\\d\\d?)[-/ ]([a-z]{3,9})\\.?[-/ ](\\d{4})`, "i");
const NAME_AND_DAY = new RegExp(`^${WEEKDAY}([a-z]{3,9})\\.? (\\d\\d?),? (\\d{4})`, "i");
/** As `date` and Twitter write it: Thu Jan 04 10:00:00 +0000 2024. */
const YEAR_AFTER_CLOCK = new RegExp(
  `^${WEEKDAY}([a-z]{3}) {1,2}(\\d\\d?)( \\d\\d:\\d\\d:\\d\\d(?: \\S+)?) (\\d{4})$`,
  "i",
);
/** The name of the zone may follow its offset, as JavaScript and Go write it. */
const CLOCK =
  /^(?:[T:]|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s?([ap]m)? ?(Z|UTC|GMT)?(?:([+-])(\d\d?)(?::?(\d\d))?(?: [a-z]{3,5}| \([^()]*\))?)?$/i;

export function readDate(text: string, order: DateOrder | undefined): WrittenDate | undefined {
  let match: RegExpExecArray | null;
  if ((match = YEAR_FIRST.exec(text))) return written(match, +match[1], +match[2], +match[3]);
  if ((match = YEAR_LAST.exec(text))) return readYearLast(match, order);
  if ((match = DAY_AND_NAME.exec(text))) {
    return written(match, +match[3], monthNamed(match[2]), +match[1]);
  }
  if ((match = NAME_AND_DAY.exec(text))) {
    return written(match, +match[3], monthNamed(match[1]), +match[2]);
  }
  if ((match = YEAR_AFTER_CLOCK.exec(text))) {
    return { year: +match[4], month: monthNamed(match[1]), day: +match[2], rest: match[3] };
  }
  return undefined;
}

export function readClock(text: string): WrittenClock | undefined {
  if (text === "") return { seconds: 0 };
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, hours, minutes, seconds = 0, fraction, half, zone, sign, zoneHours, zoneMinutes = 0] =
    match;
  if (half && +hours > 12) return undefined;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : +hours;
  const shift = (sign === "-" ? -60 : 60) * (60 * +zoneHours + +zoneMinutes);
  return {
    seconds: secondsOfDay(hour, +minutes, +seconds) + (fraction ? +`.${fraction}` : 0),
    offset: sign ? shift : zone ? 0 : undefined,
  };
}

/** Whether a date needs an order of day and month. */
export function hasYearLast(text: string): boolean {
  return YEAR_LAST.test(text);
}

/** The order that a date such as 25/03/2020 proves. With a short year, the year could be first. */
export function orderShownBy(text: string): DateOrder | undefined {
  const match = YEAR_LAST.exec(text);
  if (match?.[3].length !== 4) return undefined;
  return +match[1] > 12 ? "DMY" : +match[2] > 12 ? "MDY" : undefined;
}

/** Seconds from 1970 to the start of a day in UTC, or NaN if there is no such day. */
export function startOfDay(year: number, month: number, day: number): number {
  const start = Date.UTC(year, month - 1, day);
  const isInMonth = day >= 1 && (day <= 28 || start < Date.UTC(year, month, 1));
  return year >= 100 && year <= 9999 && month >= 1 && month <= 12 && isInMonth ? start / 1000 : NaN;
}

/** NaN if no clock shows this. A leap second is allowed. */
export function secondsOfDay(hours: number, minutes: number, seconds: number): number {
  return hours < 24 && minutes < 60 && seconds <= 60 ? 3600 * hours + 60 * minutes + seconds : NaN;
}

function readYearLast(match: RegExpExecArray, given: DateOrder | undefined): WrittenDate {
  const [text, first, second, year] = match;
  const isEitherWay = +first === +second && year.length === 4;
  const order = given ?? orderShownBy(text) ?? (isEitherWay ? "DMY" : undefined);
  if (!order) {
    throw new MalformedRow(
      `the date ${quoted(text)} could be day/month or month/day, and no other row settles it. ` +
        "Say which with --date-order DMY or --date-order MDY.",
    );
  }
  // Short years run from 1969 to 2068, as in POSIX.
  const fullYear = year.length === 4 ? +year : +year + (+year < 69 ? 2000 : 1900);
  const [day, month] = order === "DMY" ? [first, second] : [second, first];
  return written(match, fullYear, +month, +day);
}

function written(match: RegExpExecArray, year: number, month: number, day: number): WrittenDate {
  return { year, month, day, rest: match.input.slice(match[0].length) };
}

function monthNamed(name: string): number {
  const start = name.toLowerCase();
  return MONTHS.findIndex((month) => month.startsWith(start)) + 1;
}
