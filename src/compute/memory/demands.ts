import { countsOf } from "../../folksonomy/counts.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { peakBytes } from "../../recommenders/peak-bytes.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import type { Demand } from "./memory-budget.ts";
import { sizeInMemory } from "./size-in-memory.ts";

/** Measured on simulated data with the proportions of Delicious. */
const PAGE_BYTES_PER_ASSIGNMENT = 56;

export function trainingDemand(data: FolksonomyData, spec: RecommenderSpec, index: number): Demand {
  const training = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
  const bytes = training.peakBytes(countsOf(new Folksonomy(data)));
  return { work: `Training ${spec.algorithm}`, bytes };
}

export function scoringDemand(
  data: FolksonomyData,
  { algorithm, settings }: RecommenderSpec,
): Demand {
  const { scoring } = peakBytes(
    algorithmNamed(algorithm),
    settings,
    countsOf(new Folksonomy(data)),
  );
  return { work: `Ranking with ${algorithm}`, bytes: scoring };
}

/** A sample or a core, and then the two sides, are each a copy of the posts at most. */
export function splitDemand({ posts, index }: FolksonomyData): Demand {
  return { work: "Splitting the posts", bytes: 2 * sizeInMemory([posts, index]) };
}

export function pagesDemand({ posts }: FolksonomyData): Demand {
  return {
    work: "Indexing the pages",
    bytes: PAGE_BYTES_PER_ASSIGNMENT * posts.tags.values.length,
  };
}
