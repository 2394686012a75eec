import { indexesWhere } from "../basics/indexes-where.ts";
import { pick } from "../basics/pick.ts";
import { groupPositions } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import type { Counts } from "./counts.ts";
import { pageAt, type Page, type PageNames } from "./pages.ts";
import type { Trails } from "./trails.ts";

export interface CountedLink {
  readonly source: Page;
  readonly target: Page;
  readonly count: number;
}

export type LinkCounts = Pick<Counts, "cell" | "count">;

export function countedLinkAt(
  { links, states }: Trails,
  counts: LinkCounts,
  index: number,
): CountedLink {
  const link = counts.cell[index];
  const [source, target] = [links.source[link], links.values[link]];
  return {
    source: pageAt(states.pages, source),
    target: pageAt(states.pages, target),
    count: counts.count[index],
  };
}

/** The most travelled first, and then by the names of source and target. */
export function compareLinks(names: PageNames, left: CountedLink, right: CountedLink): number {
  return (
    right.count - left.count ||
    names.compare(left.source, right.source) ||
    names.compare(left.target, right.target)
  );
}

/** In the order of `compareLinks`, without comparing millions of links pair by pair. */
export function rankLinks(trails: Trails, counts: LinkCounts, names: PageNames): LinkCounts {
  const { links, states } = trails;
  const pageOf = (state: number): Page => pageAt(states.pages, state);
  const placeByName = new Int32Array(states.pageOfState.length);
  const occurs = new Uint8Array(placeByName.length);
  for (const link of counts.cell) occurs[links.source[link]] = occurs[links.values[link]] = 1;
  indexesWhere(occurs.length, (state) => occurs[state] === 1)
    .sort((left, right) => names.compare(pageOf(left), pageOf(right)))
    .forEach((state, place) => (placeByName[state] = place));
  const distinct = [...new Set(counts.count)].sort((left, right) => right - left);
  const placeByCount = new Map(distinct.map((count, place) => [count, place]));

  // Each pass keeps the order of the one before among its ties, so the last decides most.
  let order: Int32Array = counts.cell.map((_, index) => index);
  const sortBy = (placeOf: (index: number) => number, places: number): void => {
    order = pick(order, groupPositions(order.map(placeOf), places).values);
  };
  sortBy((index) => placeByName[links.values[counts.cell[index]]], placeByName.length);
  sortBy((index) => placeByName[links.source[counts.cell[index]]], placeByName.length);
  sortBy((index) => placeByCount.get(counts.count[index])!, distinct.length);
  return {
    cell: pick(counts.cell, order, shared(Int32Array, order.length)),
    count: pick(counts.count, order, shared(Float64Array, order.length)),
  };
}
