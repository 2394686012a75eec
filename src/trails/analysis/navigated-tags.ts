import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { rankRelatedTags, type RelatedTag } from "../../folksonomy/related-tags.ts";
import { isAboutTag } from "../pages.ts";
import type { Trails } from "../trails.ts";

/**
 * The tags whose pages visitors move to from this tag's pages, or come from, the most related
 * first. n(a, b) counts those transitions, and n(a) all that change from or to a.
 */
export function navigatedTags(folksonomy: Folksonomy, trails: Trails, tag: number): RelatedTag[] {
  const { type, subject } = trails.states.pages;
  const { source: sources, values: targets, count } = trails.links;
  const totals = new Int32Array(folksonomy.tags.size);
  const together = new Map<number, number>();
  for (let link = 0; link < targets.length; link++) {
    if (!isAboutTag(type[sources[link]]) || !isAboutTag(type[targets[link]])) continue;
    const [from, to] = [subject[sources[link]], subject[targets[link]]];
    if (from === to) continue;
    totals[from] += count[link];
    totals[to] += count[link];
    if (from !== tag && to !== tag) continue;
    const other = from === tag ? to : from;
    together.set(other, (together.get(other) ?? 0) + count[link]);
  }
  const counts = [...together].map(([other, times]) => ({ tag: other, count: times }));
  return rankRelatedTags(folksonomy, tag, counts, totals);
}
