import { ignoreProgress, type Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { evidenceGatherer } from "./evidence.ts";
import { describe, FEATURES } from "./features/describe.ts";
import { holdOuts, MAX_HELD_OUT } from "./hold-outs.ts";
import { gatherStatistics, gatherStatisticsBytes } from "./tag-statistics.ts";
import type { Example } from "./trees/examples.ts";

/** Held-out posts as requests. One whose tags are all missing from its candidates teaches nothing. */
export function trainingExamples(
  folksonomy: Folksonomy,
  seed: number,
  progress: Progress = ignoreProgress,
): Example[] {
  return holdOuts(folksonomy, new Random(seed)).flatMap((holdOut, index, all) => {
    progress("Holding out posts", index / all.length);
    return examplesOf(folksonomy, holdOut.posts, holdOut.history(), seed).filter(({ isRelevant }) =>
      isRelevant.includes(1),
    );
  });
}

const USUAL_CANDIDATES = 40;

/** The examples with their bins, and one hold-out's copy of the posts with its statistics. */
export function trainingExamplesBytes(counts: FolksonomyCounts): number {
  const examples = Math.min(counts.posts, MAX_HELD_OUT) * USUAL_CANDIDATES * FEATURES.length * 5;
  const history = 13 * counts.assignments + 32 * counts.posts + 4 * counts.resources;
  return examples + history + gatherStatisticsBytes(counts);
}

/** The features see only `history`. The posts' own tags are read from `source`, as the answers. */
export function examplesOf(
  source: Folksonomy,
  posts: Iterable<number>,
  history: Folksonomy,
  seed: number,
): Example[] {
  const { user, resource, time } = source.posts;
  const gather = evidenceGatherer(history, gatherStatistics(history, seed, source.postCount));
  return Array.from(posts, (post) => {
    const evidence = gather({ user: user[post], resource: resource[post], time: time[post] });
    const wanted = source.tagsOf(post);
    const isRelevant = Uint8Array.from(evidence.candidates.tags, (tag) => +wanted.includes(tag));
    return { ...describe(evidence), isRelevant, relevantCount: wanted.length };
  });
}
