import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";
import type { Candidates } from "./candidates.ts";
import { agreementWith, type Peer } from "./peers.ts";
import type { Signals } from "./signals.ts";
import type { TagStatistics } from "./tag-statistics.ts";

/** The best few of each signal, and weaker guesses where those are not many. */
export function chooseCandidates(
  candidates: Candidates,
  folksonomy: Folksonomy,
  signals: Signals,
  peers: readonly Peer[],
  { trending, breadth }: TagStatistics,
): void {
  const { frequency, theme, scratch } = signals;
  const addBest = (scores: TagScores, count: number): void =>
    candidates.addBest(scores, count * breadth);
  candidates.clear();
  addBest(signals.baseLevel, 20);
  addBest(frequency, 10);
  addBest(signals.similarPosts, 15);

  // The user's tags, however old, that suit the resource.
  scratch.clear();
  for (let index = 0; index < frequency.size; index++) {
    const tag = frequency.tags[index];
    if (theme.valueOf(tag) === 0) continue;
    scratch.add(
      tag,
      (theme.valueOf(tag) ** 2 * frequency.values[tag]) / Math.sqrt(folksonomy.tagCounts[tag]),
    );
  }
  addBest(scratch, 15);

  // The resource's tags, above all from like-minded users and those that the user knows.
  scratch.clear();
  for (const peer of peers) {
    const trust = 0.2 + peer.familiarity + agreementWith(peer);
    for (const tag of peer.tags) scratch.add(tag, frequency.has(tag) ? 4 * trust : trust);
  }
  addBest(scratch, 25);
  addBest(signals.afterResourceTags, 10);
  addBest(signals.besideResourceTags, 6);

  addBest(signals.text.combined, 25);
  addBest(signals.text.byName, 10);
  if (candidates.tags.length < 40 * breadth) {
    addBest(signals.taste, 8);
    addBest(signals.besideUserTags, 6);
  }
  if (candidates.tags.length < 25 * breadth)
    candidates.add(trending.filter((tag) => folksonomy.tagCounts[tag] > 0));
}
