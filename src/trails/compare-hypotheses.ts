import { FolkscopeError } from "../basics/errors.ts";
import { countTransitions, type Counts } from "./counts.ts";
import { logEvidence } from "./evidence.ts";
import { explainEmptyFunnel } from "./funnel.ts";
import { SUBSETS, type Population } from "./subsets.ts";
import type { Trails } from "./trails.ts";
import { explainEmptyFilter, transitionTest, type TransitionFilter } from "./transition-filter.ts";

/** A hypothesis as the evidence sees it: φ for each observed link. */
export interface Prediction {
  readonly hypothesis: string;
  readonly probabilities: Float64Array;
}

/** A row of the paper's Table 1, with the two kinds of transition that its section 5 counts. */
export interface TransitionStatistics {
  readonly sourceStates: number;
  readonly links: number;
  readonly transitions: number;
  readonly selfTransitions: number;
  /** Those where the visitor owns both pages. */
  readonly ownTransitions: number;
}

export interface EvidenceCurve {
  readonly hypothesis: string;
  /** One value for each concentration. */
  readonly logEvidence: readonly number[];
}

/** Some of the transitions, at least one. */
export interface Selection {
  readonly trails: Trails;
  readonly has: (transition: number) => boolean;
  readonly counts: Counts;
}

export function requireTransitions({ transitions, funnel }: Trails): void {
  if (transitions.link.length > 0) return;
  throw new FolkscopeError("INSUFFICIENT_DATA", explainEmptyFunnel(funnel));
}

export function selectTransitions(population: Population, filter: TransitionFilter): Selection {
  const { trails } = population;
  requireTransitions(trails);
  const has = transitionTest(population, filter);
  const counts = countTransitions(trails, has);
  if (counts.link.length > 0) return { trails, has, counts };
  throw new FolkscopeError("INSUFFICIENT_DATA", explainEmptyFilter(population, filter));
}

export function transitionStatistics(
  population: Population,
  { has, counts }: Pick<Selection, "has" | "counts">,
): TransitionStatistics {
  const { links, transitions: all } = population.trails;
  let [sourceStates, transitions, selfTransitions, ownTransitions] = [0, 0, 0, 0];
  for (const [total, sources] of counts.sourcesByTotal) {
    sourceStates += sources;
    transitions += total * sources;
  }
  for (let cell = 0; cell < counts.link.length; cell++) {
    const link = counts.link[cell];
    if (links.source[link] === links.values[link]) selfTransitions += counts.count[cell];
  }
  const isOwn = SUBSETS.INSIDE(population).holds;
  for (let transition = 0; transition < all.link.length; transition++) {
    if (isOwn(transition) && has(transition)) ownTransitions++;
  }
  return { sourceStates, links: counts.link.length, transitions, selfTransitions, ownTransitions };
}

export function evidenceCurves(
  { trails, counts }: Selection,
  predictions: readonly Prediction[],
  concentrations: readonly number[],
): EvidenceCurve[] {
  const stateCount = trails.states.pages.type.length;
  const evidences = concentrations.map((k) => logEvidence(counts, stateCount, k));
  return predictions.map(({ hypothesis, probabilities }) => ({
    hypothesis,
    logEvidence: evidences.map((evidenceOf) => evidenceOf(probabilities)),
  }));
}
