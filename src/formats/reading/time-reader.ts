import { tzOffset } from "@date-fns/tz/tzOffset";
import type { DateOrder, ReadOptions, TimeUnit } from "../read-options.ts";
import { readClock, readDate, startOfDay } from "./calendar.ts";
import { MalformedRow, quoted } from "./rows.ts";

const DAY = 86_400;
const EARLIEST = startOfDay(100, 1, 1);
const LATEST = startOfDay(9999, 12, 31) + DAY;
/** Spreadsheets count days from 30 December 1899. */
const SPREADSHEET_EPOCH = startOfDay(1899, 12, 30);

const NUMBER = /^-?\d+(?:\.\d+)?$/;
const SCIENTIFIC = /^\d[.,](\d+)e\+?\d+$/i;
/** How databases and statistics programs write that they have no time. */
const MISSING = /^(?:|null|none|n\/?a|na[nt]|\\N|0000-00-00(?: 00:00:00)?)$/i;

/** Reads times in the forms that files write them, as seconds since 1970. */
export class TimeReader {
  dateOrder: DateOrder | undefined;
  /** If unset, each number's size decides between seconds and its fractions. */
  unit: TimeUnit | undefined;
  private readonly timeZone: string | undefined;
  private readonly offsetAtQuarterHour = new Map<number, number>();
  private latestText = "";
  private latestTime: number | undefined;

  constructor({ dateOrder, timeUnit, timeZone }: ReadOptions) {
    this.dateOrder = dateOrder;
    this.unit = timeUnit;
    this.timeZone = timeZone;
  }

  /** Nothing for a missing time; an error for one that cannot be read. */
  read(text: string): number | undefined {
    // The rows of a post usually follow one another, with the same time.
    if (text !== this.latestText) {
      this.latestTime = this.parse(text.trim());
      this.latestText = text;
    }
    return this.latestTime;
  }

  /** The instant at which clocks in the file's time zone showed what UTC clocks show at `time`. */
  fromLocal(time: number): number {
    if (!this.timeZone) return time;
    // Where clocks are put back and a time occurs twice, this takes the first.
    const before = this.offsetAt(time - DAY);
    if (this.offsetAt(time - before) === before) return time - before;
    const after = this.offsetAt(time + DAY);
    return time - (this.offsetAt(time - after) === after ? after : before);
  }

  private parse(text: string): number | undefined {
    const time = NUMBER.test(text) ? this.fromNumber(+text) : this.fromDate(text);
    if (time >= EARLIEST && time < LATEST) return time;
    if (MISSING.test(text)) return undefined;
    const digits = SCIENTIFIC.exec(text)?.[1];
    if (digits && digits.length >= 9) return this.parse((+text.replace(",", ".")).toFixed(3));
    if (digits) {
      throw new MalformedRow(
        `the time ${quoted(text)} has lost its last digits, as when a spreadsheet rounds it. ` +
          "Format the column as a whole number and save it again.",
      );
    }
    const order = this.dateOrder ? ` This file's dates are in the order ${this.dateOrder}.` : "";
    throw new MalformedRow(
      `${quoted(text)} is not a time such as 2020-04-03 10:15:00 or seconds since 1970.${order}`,
    );
  }

  private fromNumber(count: number): number {
    if (this.unit === "SECONDS") return count;
    if (this.unit === "MILLISECONDS") return count / 1e3;
    if (this.unit === "MICROSECONDS") return count / 1e6;
    if (this.unit) return this.fromLocal(SPREADSHEET_EPOCH + Math.round(count * DAY));
    // A number that as seconds would lie after the year 2286 counts milliseconds, and so on.
    const size = Math.abs(count);
    return count / (size < 1e10 ? 1 : size < 1e13 ? 1e3 : size < 1e16 ? 1e6 : 1e9);
  }

  private fromDate(text: string): number {
    const date = readDate(text, this.dateOrder);
    const clock = date && readClock(date.rest);
    if (!date || !clock) return NaN;
    const time = startOfDay(date.year, date.month, date.day) + clock.seconds;
    return clock.offset === undefined ? this.fromLocal(time) : time - clock.offset;
  }

  private offsetAt(time: number): number {
    const quarterHour = Math.floor(time / 900);
    let offset = this.offsetAtQuarterHour.get(quarterHour);
    if (offset === undefined) {
      offset = Math.round(60 * tzOffset(this.timeZone, new Date(quarterHour * 900_000)));
      this.offsetAtQuarterHour.set(quarterHour, offset);
    }
    return offset;
  }
}
