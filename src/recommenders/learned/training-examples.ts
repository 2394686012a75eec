import { ignoreProgress, type Progress } from "../../basics/progress.ts";
import { Random } from "../../basics/random.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Corpus } from "../content/corpus.ts";
import { effortFor } from "./effort.ts";
import { featureInputReader } from "./feature-inputs.ts";
import { describe, FEATURES } from "./features/describe.ts";
import { holdOuts, maxHeldOut } from "./hold-outs.ts";
import type { UsersExample } from "./set-aside.ts";
import { gatherStatistics, gatherStatisticsBytes, type TagStatistics } from "./tag-statistics.ts";

/** Held-out posts as requests. */
export function trainingExamples(
  corpus: Corpus,
  seed: number,
  progress: Progress = ignoreProgress,
): UsersExample[] {
  return holdOuts(corpus.source, new Random(seed)).flatMap((holdOut, index, all) => {
    progress("Holding out posts", index / all.length);
    const common = holdOut.commonHistory();
    const statistics = gatherStatistics(corpus, common, seed);
    return holdOut.rounds
      .flatMap((round, _, { length }) =>
        examplesOf(corpus.source, round.posts, length === 1 ? common : round.history(), statistics),
      )
      .filter(({ size }) => size > 0);
  });
}

const USUAL_CANDIDATES = 40;

/** The examples with their bins, and one hold-out's copy of the posts with its statistics. */
export function trainingExamplesBytes(counts: FolksonomyCounts): number {
  const candidates = effortFor(counts.posts).breadth * USUAL_CANDIDATES;
  const examples = maxHeldOut(counts.posts) * candidates * FEATURES.length * 5;
  const history = 13 * counts.assignments + 32 * counts.posts + 4 * counts.resources;
  return examples + history + gatherStatisticsBytes(counts);
}

/** The features see only `history`. The posts' own tags are read from `source`, as the answers. */
function examplesOf(
  source: Folksonomy,
  posts: Iterable<number>,
  history: Folksonomy,
  statistics: TagStatistics,
): UsersExample[] {
  const { user, resource, time } = source.posts;
  const readInputs = featureInputReader(history, statistics);
  return Array.from(posts, (post) => {
    const inputs = readInputs({ user: user[post], resource: resource[post], time: time[post] });
    const wanted = source.tagsOf(post);
    const isRelevant = Uint8Array.from(inputs.candidates.tags, (tag) => +wanted.includes(tag));
    return { ...describe(inputs), user: user[post], isRelevant, relevantCount: wanted.length };
  });
}
