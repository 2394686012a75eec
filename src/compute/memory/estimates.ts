import { countsOf } from "../../folksonomy/counts.ts";
import { Folksonomy, type FolksonomyData } from "../../folksonomy/folksonomy.ts";
import { peakBytes } from "../../recommenders/peak-bytes.ts";
import { algorithmNamed, type RecommenderSpec } from "../../recommenders/registry.ts";
import { trainingsOf } from "../../recommenders/training.ts";
import type { MemoryEstimate } from "./memory-budget.ts";
import { sizeInMemory } from "./size-in-memory.ts";

/** Both were measured on simulated data. The second is for the pages of all users, tags and resources. */
const PAGE_BYTES_PER_ASSIGNMENT = { states: 56, all: 112 };

export function trainingMemory(
  data: FolksonomyData,
  spec: RecommenderSpec,
  index: number,
): MemoryEstimate {
  const training = trainingsOf(algorithmNamed(spec.algorithm), spec.settings)[index];
  const bytes = training.peakBytes(countsOf(new Folksonomy(data)));
  return { work: `Training ${spec.algorithm}`, bytes };
}

export function scoringMemory(
  data: FolksonomyData,
  { algorithm, settings }: RecommenderSpec,
): MemoryEstimate {
  const { scoring } = peakBytes(
    algorithmNamed(algorithm),
    settings,
    countsOf(new Folksonomy(data)),
  );
  return { work: `Ranking with ${algorithm}`, bytes: scoring };
}

/** The posts are copied at most twice: for a sample or a core, and for the training and test posts. */
export function splitMemory({ posts, index }: FolksonomyData): MemoryEstimate {
  return { work: "Splitting the posts", bytes: 2 * sizeInMemory([posts, index]) };
}

export function pagesMemory({ posts }: FolksonomyData, pages: "states" | "all"): MemoryEstimate {
  return {
    work: "Indexing the pages",
    bytes: PAGE_BYTES_PER_ASSIGNMENT[pages] * posts.tags.values.length,
  };
}
