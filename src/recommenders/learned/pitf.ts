import { ignoreProgress } from "../../basics/progress.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { FactorModel } from "../factors/factor-model.ts";
import { learnFactors, learnFactorsBytes } from "../factors/learn-factors.ts";
import { effortFor } from "./effort.ts";

/** PITF's own defaults take three times as long, and helped the trees little more on validation splits. */
const SETTINGS = { factors: 32, learningRate: 0.05, regularization: 0.3 };
const MAX_EPOCHS = 20;

/** `fullSize` is the number of posts before any were held out, so that all hold-outs learn alike. */
export function learnPitf(
  folksonomy: Folksonomy,
  seed: number,
  fullSize: number,
): FactorModel | undefined {
  const epochs = epochsFor(fullSize);
  if (epochs === 0) return undefined;
  return learnFactors(folksonomy, "PITF", { ...SETTINGS, epochs, seed }, ignoreProgress);
}

export function pitfBytes(counts: FolksonomyCounts): number {
  return epochsFor(counts.posts) && learnFactorsBytes(counts, "PITF", SETTINGS.factors);
}

function epochsFor(postCount: number): number {
  const { pitfSteps } = effortFor(postCount);
  return pitfSteps && Math.min(MAX_EPOCHS, Math.round(pitfSteps / postCount));
}
