import { ignoreProgress, type Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { evidenceGatherer } from "./evidence.ts";
import { describe } from "./features/describe.ts";
import { holdOuts } from "./hold-outs.ts";
import { gatherStatistics } from "./tag-statistics.ts";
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
