// Analyses of a comparison: which pages decide it, how stable its ranking is, and the best mixture.
import { refuse, refuseUnless } from "../../basics/refuse.ts";
import type { StabilityFindings } from "../../reports/trails/findings.ts";
import type { MixtureFit } from "../../trails/analysis/fit-mixture.ts";
import type { VisitorInfluence } from "../../trails/analysis/ranking-stability.ts";
import type { SourceContribution } from "../../trails/analysis/source-contributions.ts";
import { rankHypotheses } from "../../trails/bayes-factor.ts";
import { checkConcentrations } from "../../trails/concentrations.ts";
import { runTask } from "../task.ts";
import { mixtureShard, runAnalysis, stabilityShard } from "./analysis-shards.ts";
import { curvesOf, positionOf, predictedSubset } from "./comparison.ts";
import type { Comparison, Optional } from "./comparison.ts";
import { contributionsTask } from "./subset-tasks.ts";

export const MAX_RESAMPLES = 10_000;

export interface Contributions {
  readonly of: string;
  readonly against: string;
  readonly concentration: number;
  readonly sources: readonly SourceContribution[];
}

export interface Stability extends StabilityFindings {
  readonly influences: readonly VisitorInfluence[];
}

/** `of` and `against` default to the best hypotheses that are not the other one. */
export async function contributionsOf(
  comparison: Comparison,
  given: Optional<{ of: string; against: string; concentration: number }> & { first: number },
): Promise<Contributions> {
  const concentration = concentrationFor("Contributions", comparison, given.concentration);
  const { data, hypotheses } = comparison;
  const named = [given.of, given.against].map((text) =>
    text == null ? undefined : hypotheses[positionOf(comparison, text)],
  );
  const others = rankHypotheses(
    await curvesOf({ ...comparison, concentrations: [concentration] }),
    0,
  )
    .map(({ hypothesis }) => hypothesis)
    .filter((hypothesis) => !named.includes(hypothesis));
  const [of, against] = named.map((text) => text ?? others.shift() ?? hypotheses[0]);
  const subset = await predictedSubset({ ...comparison, hypotheses: [of, against] });
  const { first } = given;
  const sources = await runTask(data.context, contributionsTask, {
    ...subset,
    concentration,
    first,
  });
  return { of, against, concentration, sources };
}

export async function stabilityOf(
  comparison: Comparison,
  given: { concentration?: number | null; resamples: number; seed: number },
): Promise<Stability> {
  const concentration = concentrationFor("Resampling", comparison, given.concentration);
  const settings = { concentration, resamples: given.resamples, seed: given.seed };
  if (settings.resamples < 1 || settings.resamples > MAX_RESAMPLES) {
    refuse(`resamples must be from 1 to ${MAX_RESAMPLES}, not ${settings.resamples}.`);
  }
  return { ...settings, ...(await runAnalysis(stabilityShard, comparison, settings)) };
}

export async function mixtureOf(
  comparison: Comparison,
  given: { concentration?: number | null; heldOutShare: number; seed: number },
): Promise<MixtureFit & { concentration: number }> {
  const concentration = concentrationFor("A mixture", comparison, given.concentration);
  const settings = { concentration, heldOutShare: given.heldOutShare, seed: given.seed };
  if (!(settings.heldOutShare > 0 && settings.heldOutShare < 1)) {
    refuse(`heldOutShare must be between 0 and 1, not ${settings.heldOutShare}.`);
  }
  return { concentration, ...(await runAnalysis(mixtureShard, comparison, settings)) };
}

/** The given concentration, or else the comparison's largest. */
function concentrationFor(
  work: string,
  { hypotheses, concentrations }: Comparison,
  given: number | null | undefined,
): number {
  refuseUnless(hypotheses.length > 1, `${work} can only be had from two hypotheses or more.`);
  const [concentration] = checkConcentrations([given ?? Math.max(...concentrations)]);
  refuseUnless(
    concentration > 0,
    "At concentration 0 all hypotheses are equal. Give a larger one.",
  );
  return concentration;
}
