import { indexesWhere } from "../basics/indexes-where.ts";
import { refuseUnless } from "../basics/refuse.ts";
import type { TestPosts } from "./findings.ts";

/** Each way to group test posts by a count: its column, its default bins and the names of groups. */
const GROUPINGS = {
  HISTORY_LENGTH: {
    column: "historyLengths",
    bins: [1, 5, 20, 100],
    none: "new user",
    unit: "post",
  },
  RESOURCE: {
    column: "resourcePosts",
    bins: [1],
    none: "new resource",
    any: "known resource",
    unit: "post",
  },
  LATER_POSTS: {
    column: "laterPosts",
    bins: [1],
    none: "no later posts",
    any: "later posts",
    unit: "later post",
  },
} as const;

const MAX_BINS = 20;

export type Grouping = keyof typeof GROUPINGS;

export interface Group {
  readonly name: string;
  /** The positions of its test posts. */
  readonly tests: Int32Array;
}

/** The groups that have test posts. Each of the `bins` is the count at which a new group starts. */
export function groupsOf(
  posts: Omit<TestPosts, "user" | "isTied">,
  grouping: Grouping,
  bins?: readonly number[] | null,
): Group[] {
  if (bins) checkBins(bins);
  const counts = posts[GROUPINGS[grouping].column];
  const starts = [...new Set([0, ...(bins ?? GROUPINGS[grouping].bins)])];
  return starts
    .map((least, index) => {
      const most = (starts[index + 1] ?? Infinity) - 1;
      const isMember = (test: number): boolean => counts[test] >= least && counts[test] <= most;
      return { name: nameOf(grouping, least, most), tests: indexesWhere(counts.length, isMember) };
    })
    .filter(({ tests }) => tests.length > 0);
}

export function checkBins(bins: readonly number[]): void {
  refuseUnless(
    bins.length >= 1 &&
      bins.length <= MAX_BINS &&
      bins.every((bin, index) => Number.isInteger(bin) && bin > (bins[index - 1] ?? -1)),
    `bins must be 1 to ${MAX_BINS} rising counts, such as 1, 10, 100.`,
  );
}

function nameOf(grouping: Grouping, least: number, most: number): string {
  const names: { none: string; any?: string; unit: string } = GROUPINGS[grouping];
  if (most === 0) return names.none;
  if (most === Infinity) return (least === 1 && names.any) || `${least}+ ${names.unit}s`;
  if (least < most) return `${least}–${most} ${names.unit}s`;
  return `${least} ${names.unit}${least === 1 ? "" : "s"}`;
}
