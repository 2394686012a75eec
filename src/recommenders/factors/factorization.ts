import { defineAlgorithm, defineTrainer, type Algorithm } from "../algorithm.ts";
import { seed, type SettingRules } from "../settings.ts";
import { FactorKernel } from "./factor-kernel.ts";
import type { FactorKind, FactorSettings } from "./factor-model.ts";
import { factorScorer } from "./factor-scorer.ts";
import { learnFactors, learnFactorsBytes } from "./learn-factors.ts";

const settings: SettingRules<keyof FactorSettings> = {
  factors: { title: "Factors", default: 64, min: 1, max: 1024, isInteger: true },
  epochs: { title: "Epochs", default: 30, min: 1, max: 1000, isInteger: true },
  learningRate: { title: "Learning rate", default: 0.05, min: 1e-6, max: 1 },
  regularization: { title: "Regularisation", default: 0.3, min: 0, max: 1 },
  seed,
};

/** Pairwise interaction tensor factorisation (Rendle and Schmidt-Thieme 2010): ⟨U_u, Tᵁ_t⟩ + ⟨R_r, Tᴿ_t⟩. */
export const PITF: Algorithm = factorization("PITF");

/**
 * A second-order factorisation machine over user, resource and tag (Rendle 2010):
 * w_t + ⟨V_u, V_t⟩ + ⟨V_r, V_t⟩. Its terms without t are equal for all tags, so they cancel from
 * both the ranking and the pairwise loss.
 */
export const FM: Algorithm = factorization("FM");

function factorization(kind: FactorKind): Algorithm {
  const factors = defineTrainer({
    kind: `${kind.toLowerCase()}-factors`,
    settings,
    train: (folksonomy, values, progress) => learnFactors(folksonomy, kind, values, progress),
    peakBytes: (counts, values) => learnFactorsBytes(counts, kind, values.factors),
  });
  return defineAlgorithm({
    name: kind,
    settings,
    trainers: { factors },
    hasSignedScores: true,
    scorer: (folksonomy, _settings, models) => factorScorer(folksonomy, models.factors),
    scorerBytes: ({ tags }, values) =>
      FactorKernel.bytesFor(kind, values.factors, { user: 1, resource: 1, tag: tags }),
  });
}
