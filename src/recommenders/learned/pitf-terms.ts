import { ignoreProgress } from "../../basics/progress.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import type { FactorModel, FactorSettings } from "../factors/factor-model.ts";
import { loadedKernel } from "../factors/factor-scorer.ts";
import { PITF } from "../factors/factorization.ts";
import { learnFactors, learnFactorsBytes } from "../factors/learn-factors.ts";
import { RequestVectors } from "../factors/request-vectors.ts";
import { resolveSettings } from "../settings.ts";
import type { Candidates, Column } from "./candidates.ts";

/** A large data set gets fewer epochs. */
const MAX_STEPS = 1_300_000;

/** By candidate. They are 0 where there is no model, or the tag is newer than it. */
export type PitfTerms = Readonly<Record<"user" | "resource", Column>>;

export function learnPitf(folksonomy: Folksonomy, seed: number): FactorModel {
  const usual = resolveSettings(PITF, { seed }) as Record<keyof FactorSettings, number>;
  const epochs = Math.min(usual.epochs, Math.floor(MAX_STEPS / folksonomy.postCount));
  return learnFactors(folksonomy, "PITF", { ...usual, epochs }, ignoreProgress);
}

export function learnPitfBytes(counts: FolksonomyCounts): number {
  return learnFactorsBytes(counts, "PITF", PITF.settings.factors.default);
}

export function pitfTermReader(
  folksonomy: Folksonomy,
  model: FactorModel | undefined,
  candidates: Candidates,
): (request: TagRequest) => PitfTerms {
  if (!model) return () => ({ user: candidates.column(0), resource: candidates.column(0) });
  const { kernel } = loadedKernel(model);
  const vectors = new RequestVectors(folksonomy, model, kernel);
  return (request) => {
    // Folding in uses the kernel too, so both vectors are found before either is loaded.
    const user = vectors.vectorOf("user", request.user);
    const resource = vectors.vectorOf("resource", request.resource);
    kernel.user.set(user);
    kernel.resource.set(resource);
    const { rowOf } = model.tag;
    const terms = candidates.tags.map((tag) =>
      rowOf[tag] >= 0 ? kernel.termsOf(rowOf[tag]) : undefined,
    );
    return {
      user: candidates.map((_, index) => terms[index]?.user ?? 0),
      resource: candidates.map((_, index) => terms[index]?.resource ?? 0),
    };
  };
}
