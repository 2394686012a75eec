import { FolkscopeError } from "../basics/errors.ts";
import { countTransitions, totalOf } from "./counts.ts";
import type { Chain, Counts, TransitionWeight } from "./counts.ts";
import { logEvidence } from "./evidence.ts";
import { explainEmptyFunnel } from "./funnel.ts";
import { NONE } from "./pages.ts";
import { SUBSETS, type Population } from "./subsets.ts";
import type { Trails } from "./trails.ts";
import { transitionTest, whyNonePasses, type TransitionFilter } from "./transition-filter.ts";

/** All that the evidence needs of a hypothesis: its probability φ for each observed cell. */
export interface Prediction {
  readonly hypothesis: string;
  readonly probabilities: Float64Array;
  /** Given for a hypothesis with groups. Otherwise the cells are the observed links. */
  readonly chain?: Chain;
}

/** A row of the paper's Table 1, with the two kinds of transition that its section 5 counts. */
export interface TransitionStatistics {
  readonly sourceStates: number;
  readonly links: number;
  readonly transitions: number;
  readonly selfTransitions: number;
  /** The transitions where the visitor owns both pages. */
  readonly ownTransitions: number;
  /** The visitors and trails that have one of these transitions, as far as they are known. */
  readonly visitors: number;
  readonly trails: number;
}

export interface EvidenceCurve {
  readonly hypothesis: string;
  /** One value for each concentration. */
  readonly logEvidence: readonly number[];
}

/** The transitions that a filter selects. There is always at least one. */
export interface Selection {
  readonly trails: Trails;
  readonly has: (transition: number) => boolean;
}

export function requireTransitions({ transitions, funnel }: Trails): void {
  if (transitions.link.length > 0) return;
  throw new FolkscopeError("INSUFFICIENT_DATA", explainEmptyFunnel(funnel));
}

export function selectTransitions(population: Population, filter: TransitionFilter): Selection {
  const { trails } = population;
  requireTransitions(trails);
  const has = transitionTest(population, filter);
  if (trails.transitions.link.some((_, transition) => has(transition))) return { trails, has };
  const message = `This subset has no transitions: ${whyNonePasses(population, filter)}.`;
  throw new FolkscopeError("INSUFFICIENT_DATA", message);
}

export function transitionStatistics(
  population: Population,
  { trails, has }: Selection,
): TransitionStatistics {
  const { links, transitions } = trails;
  const counts = countTransitions(trails, has);
  let [selfTransitions, ownTransitions] = [0, 0];
  counts.cell.forEach((link, index) => {
    if (links.source[link] === links.values[link]) selfTransitions += counts.count[index];
  });
  const isOwn = SUBSETS.INSIDE(population).holds;
  for (let transition = 0; transition < transitions.link.length; transition++) {
    if (isOwn(transition) && has(transition)) ownTransitions += transitions.count[transition];
  }
  return {
    sourceStates: [...counts.rowsByTotal.values()].reduce((sum, rows) => sum + rows),
    links: counts.cell.length,
    transitions: totalOf(counts),
    selfTransitions,
    ownTransitions,
    visitors: countDistinct(transitions.visitor, has),
    trails: countDistinct(transitions.trail, has),
  };
}

function countDistinct(ids: Int32Array, has: Selection["has"]): number {
  const isSeen = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), NONE) + 1);
  for (let transition = 0; transition < ids.length; transition++) {
    if (ids[transition] !== NONE && has(transition)) isSeen[ids[transition]] = 1;
  }
  return isSeen.reduce((sum, seen) => sum + seen, 0);
}

/**
 * For each prediction, the transitions counted in its chain. Predictions with no groups share one
 * count.
 */
export function countsFor(
  trails: Trails,
  predictions: readonly Prediction[],
  weigh: TransitionWeight,
): Counts[] {
  let plain: Counts | undefined;
  return predictions.map(({ chain }) =>
    chain ? countTransitions(trails, weigh, chain) : (plain ??= countTransitions(trails, weigh)),
  );
}

export function evidenceCurves(
  { trails, has }: { readonly trails: Trails; readonly has: TransitionWeight },
  predictions: readonly Prediction[],
  concentrations: readonly number[],
): EvidenceCurve[] {
  const stateCount = trails.states.pageOfState.length;
  const counts = countsFor(trails, predictions, has);
  return predictions.map(({ hypothesis, probabilities }, index) => ({
    hypothesis,
    logEvidence: concentrations.map((k) =>
      logEvidence(counts[index], probabilities, stateCount, k),
    ),
  }));
}
