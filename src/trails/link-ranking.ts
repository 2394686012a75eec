import { shared } from "../basics/shared-arrays.ts";
import type { Counts } from "./counts.ts";
import { pageAt, type Page, type PageNames } from "./pages.ts";
import type { Trails } from "./trails.ts";

export interface CountedLink {
  readonly source: Page;
  readonly target: Page;
  readonly count: number;
}

export type LinkCounts = Pick<Counts, "link" | "count">;

export function countedLinkAt(
  { links, states }: Trails,
  counts: LinkCounts,
  cell: number,
): CountedLink {
  const link = counts.link[cell];
  const [source, target] = [links.source[link], links.values[link]];
  return {
    source: pageAt(states.pages, source),
    target: pageAt(states.pages, target),
    count: counts.count[cell],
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

export function rankLinks(trails: Trails, counts: LinkCounts, names: PageNames): LinkCounts {
  const linkAt = (cell: number): CountedLink => countedLinkAt(trails, counts, cell);
  const order = counts.link
    .map((_, cell) => cell)
    .sort((left, right) => compareLinks(names, linkAt(left), linkAt(right)));
  const [link, count] = [shared(Int32Array, order.length), shared(Int32Array, order.length)];
  order.forEach((cell, place) => {
    link[place] = counts.link[cell];
    count[place] = counts.count[cell];
  });
  return { link, count };
}
