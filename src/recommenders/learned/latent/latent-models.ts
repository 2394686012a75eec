import { ignoreProgress } from "../../../basics/progress.ts";
import { Random } from "../../../basics/random.ts";
import type { FolksonomyCounts } from "../../../folksonomy/counts.ts";
import type { Folksonomy } from "../../../folksonomy/folksonomy.ts";
import type { FactorModel, FactorSettings } from "../../factors/factor-model.ts";
import { PITF } from "../../factors/factorization.ts";
import { learnFactors, learnFactorsBytes } from "../../factors/learn-factors.ts";
import { resolveSettings } from "../../settings.ts";
import type { Embeddings } from "./embeddings.ts";
import { learnEmbeddings, learnEmbeddingsBytes } from "./learn-embeddings.ts";

/** Vectors take most of the training time, which the many rounds of a small data set cannot afford. */
const MIN_POSTS = 10_000;
/** PITF adds nothing after only a few epochs, so a data set too large for more goes without it. */
const [MAX_PITF_STEPS, MIN_PITF_EPOCHS] = [1_300_000, 12];

export interface LatentModels {
  readonly embeddings?: Embeddings;
  readonly factors?: FactorModel;
}

/** `fullSize` is the number of posts before any were held out, so that all hold-outs get the same. */
export function learnLatentModels(
  folksonomy: Folksonomy,
  seed: number,
  fullSize: number,
): LatentModels {
  if (fullSize < MIN_POSTS || folksonomy.postCount === 0) return {};
  const embeddings = learnEmbeddings(folksonomy, new Random(seed, 2));
  const settings = pitfSettings(seed, fullSize);
  return {
    embeddings,
    factors: settings && learnFactors(folksonomy, "PITF", settings, ignoreProgress),
  };
}

export function learnLatentModelsBytes(counts: FolksonomyCounts): number {
  const settings = pitfSettings(0, counts.posts);
  return (
    learnEmbeddingsBytes(counts) +
    (settings ? learnFactorsBytes(counts, "PITF", settings.factors) : 0)
  );
}

function pitfSettings(seed: number, posts: number): FactorSettings | undefined {
  const usual = resolveSettings(PITF, { seed }) as Record<keyof FactorSettings, number>;
  const epochs = Math.min(usual.epochs, Math.floor(MAX_PITF_STEPS / posts));
  return epochs < MIN_PITF_EPOCHS ? undefined : { ...usual, epochs };
}
