import type { OverTimeFragment } from "../../generated/web/operations.ts";

export type Unit = "MONTH" | "DAY";

export interface Activity {
  /** For each month, its year with a fraction; for each day, its number from 1. */
  readonly points: readonly (readonly [number, number])[];
  readonly firstDay: string;
  /** How many lie before the first point. */
  readonly strays: number;
}

const DAY_MILLISECONDS = 86_400_000;

/** A period with nothing in it has no group, and the line must still go down to zero there. */
export function activityOf({ groups }: OverTimeFragment, unit: Unit): Activity | undefined {
  const timed = groups.flatMap(({ time, count }) => (time ? { time, count } : []));
  const shown = timed.slice(countStrays(timed));
  if (shown.length === 0) return undefined;
  const counts = new Map(shown.map(({ time, count }) => [periodOf(new Date(time), unit), count]));
  const [first, last] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const points = Array.from({ length: last - first + 1 }, (_, offset) => {
    const place = unit === "MONTH" ? (first + offset) / 12 : offset + 1;
    return [place, counts.get(first + offset) ?? 0] as const;
  });
  return { points, firstDay: shown[0].time.slice(0, 10), strays: totalOf(timed) - totalOf(shown) };
}

function periodOf(time: Date, unit: Unit): number {
  if (unit === "DAY") return time.getTime() / DAY_MILLISECONDS;
  return time.getUTCFullYear() * 12 + time.getUTCMonth();
}

/** A few wrong dates, as Last.fm has from 1956, would squeeze all real activity into a corner. */
function countStrays(groups: readonly { time: string; count: number }[]): number {
  const few = totalOf(groups) / 1000;
  let [strays, sum] = [0, 0];
  while (strays < groups.length && (sum += groups[strays].count) < few) strays++;
  if (strays === 0) return 0;
  const [start, cut, end] = [0, strays, groups.length - 1].map((at) => Date.parse(groups[at].time));
  return cut - start > end - cut ? strays : 0;
}

function totalOf(groups: readonly { count: number }[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}
