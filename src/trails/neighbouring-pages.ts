import { memoized } from "../basics/memoized.ts";
import { groupPositions } from "../basics/rows.ts";
import { findPage, NONE, pageAt, type Page, type PageNames } from "./pages.ts";
import type { Trails } from "./trails.ts";

export interface NeighbouringPage {
  readonly page: Page;
  readonly count: number;
  /** Its share of all the page's transitions in this direction. */
  readonly share: number;
}

const linksByTarget = memoized(({ links, states }: Trails) =>
  groupPositions(links.values, states.pages.type.length),
);

/** Where visitors go from a page, or where they come from, the most common first. */
export function neighbouringPages(
  trails: Trails,
  names: PageNames,
  page: Page,
  direction: "next" | "previous",
): NeighbouringPage[] {
  const { links, states } = trails;
  const state = findPage(states.pages, page);
  if (state === NONE) return [];
  const { offsets, values } = direction === "next" ? links : linksByTarget(trails);
  const found: { page: Page; count: number }[] = [];
  for (let entry = offsets[state]; entry < offsets[state + 1]; entry++) {
    const link = direction === "next" ? entry : values[entry];
    const other = direction === "next" ? links.values[link] : links.source[link];
    found.push({ page: pageAt(states.pages, other), count: links.count[link] });
  }
  const total = found.reduce((sum, { count }) => sum + count, 0);
  return found
    .map((one) => ({ ...one, share: one.count / total }))
    .sort((left, right) => right.count - left.count || names.compare(left.page, right.page));
}
