import pLimit from "p-limit";
import { emptyRankings } from "../../evaluation/rankings.ts";
import type { RecommenderSpec } from "../../recommenders/registry.ts";
import { currentSnapshot } from "../current-snapshot.ts";
import type { Services } from "../services.ts";
import { datasetOfShard, requireSameData, type DatasetVersion, type ShardKind } from "../shards.ts";
import type { Caller } from "../workers.ts";
import { portionsOf, type Portion } from "./portions.ts";
import { TestBed, type Ranked, type Setup } from "./test-bed.ts";
import { together } from "./together.ts";

interface RankingInput extends Portion {
  readonly dataset: DatasetVersion;
  readonly setup: Setup;
  readonly depth: number;
}

export const rankingShard: ShardKind<RankingInput, Ranked[]> = {
  name: "rank test posts",
  async run(context, { dataset, setup, depth, ...portion }) {
    const snapshot = await currentSnapshot(context, await datasetOfShard(context, dataset));
    requireSameData(snapshot.version, dataset.version);
    return rankPortion(await TestBed.open(context, snapshot, setup), portion, depth, context);
  },
};

/** The same lists as `bed.rank` gives. In a job, they come from whichever processes take its shards. */
export async function rankInShards(
  context: Services & Caller,
  dataset: DatasetVersion,
  bed: TestBed,
  specs: readonly RecommenderSpec[],
  depth: number,
): Promise<Ranked[]> {
  const { cache, shards, workers } = context;
  if (!shards) return bed.rank(specs, depth, context);
  const kept = specs.map((spec) => cache.get<Ranked>(bed.keyOfLists(spec, depth)));
  const missing = specs.filter((_, index) => !kept[index]);
  const portions = portionsOf(missing, bed.testCount);
  const inTurn = pLimit(workers.threads);
  const answers = await together(portions, context, async (portion, _, caller) => {
    const input = { dataset, setup: bed.setup, depth, ...portion };
    const answer = await shards.ask(rankingShard, input, caller.progress);
    return answer ?? inTurn(() => rankPortion(bed, portion, depth, caller));
  });
  return specs.map((spec, index) => {
    const pieces = portions.flatMap(
      (portion, at) => answers[at][portion.specs.indexOf(spec)] ?? [],
    );
    const ranked = kept[index] ?? joined(pieces, bed.testCount, depth);
    cache.set(bed.keyOfLists(spec, depth), ranked);
    return ranked;
  });
}

async function rankPortion(
  bed: TestBed,
  { specs, range }: Portion,
  depth: number,
  caller: Caller,
): Promise<Ranked[]> {
  return range
    ? [await bed.rankRange(specs[0], depth, range, caller)]
    : bed.rank(specs, depth, caller);
}

function joined(pieces: readonly Ranked[], testCount: number, depth: number): Ranked {
  const rankings = emptyRankings(testCount, depth);
  let [end, predictionSeconds, workingBytes] = [0, 0, 0];
  for (const piece of pieces) {
    rankings.tags.set(piece.rankings.tags, end);
    end += piece.rankings.tags.length;
    predictionSeconds += piece.costs.predictionSeconds;
    workingBytes = Math.max(workingBytes, piece.costs.workingBytes);
  }
  return { ...pieces[0], rankings, costs: { ...pieces[0].costs, predictionSeconds, workingBytes } };
}
