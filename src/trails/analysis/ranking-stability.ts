import { Random } from "../../basics/random.ts";
import { groupPositions, row, rowCount, type Rows } from "../../basics/rows.ts";
import { bayesFactor, ranksOf } from "../bayes-factor.ts";
import { evidenceCurves, type Prediction, type Selection } from "../compare-hypotheses.ts";
import { plainChain, type TransitionWeight } from "../counts.ts";
import { logRising } from "../evidence.ts";
import type { Visitors } from "./visitors.ts";

export interface ResamplingSettings {
  readonly concentration: number;
  readonly resamples: number;
  readonly seed: number;
}

export interface RankStability {
  readonly hypothesis: string;
  /** Its rank on the real data, without resampling. */
  readonly rank: number;
  /** The share of resamples in which it has rank 1, 2, 3 … */
  readonly rankShares: readonly number[];
}

export interface VisitorInfluence {
  readonly visitor: number;
  readonly transitions: number;
  /** The hypothesis with the most evidence once this visitor is left out. */
  readonly bestWithout: string;
  /** The winner's lead in log evidence once this visitor is left out. Below 0, another hypothesis wins. */
  readonly leadWithout: number;
}

/** A cluster bootstrap: visitors are drawn with replacement, each with all their transitions. */
export function resampleRanking(
  { trails, has }: Selection,
  { ids, ofTransition }: Visitors,
  predictions: readonly Prediction[],
  { concentration, resamples, seed }: ResamplingSettings,
): RankStability[] {
  const ranksGiven = (weigh: TransitionWeight): number[] => {
    const curves = evidenceCurves({ trails, has: weigh }, predictions, [concentration]);
    return ranksOf(curves.map(({ logEvidence }) => logEvidence[0]));
  };
  const timesAtRank = predictions.map(() => predictions.map(() => 0));
  const random = new Random(seed);
  for (let resample = 0; resample < resamples; resample++) {
    const timesDrawn = new Int32Array(ids.length + 1);
    for (let draw = 0; draw < ids.length; draw++) timesDrawn[random.below(ids.length)]++;
    const ranks = ranksGiven((transition) => timesDrawn[ofTransition[transition]]);
    ranks.forEach((rank, hypothesis) => timesAtRank[hypothesis][rank - 1]++);
  }
  return ranksGiven(has)
    .map((rank, index) => ({
      hypothesis: predictions[index].hypothesis,
      rank,
      rankShares: timesAtRank[index].map((times) => times / resamples),
    }))
    .sort((left, right) => left.rank - right.rank);
}

/** Leaves out each visitor in turn, exactly. Those on whom the winner depends most come first. */
export function visitorInfluence(
  selection: Selection,
  { ids, ofTransition }: Visitors,
  predictions: readonly Prediction[],
  concentration: number,
): VisitorInfluence[] {
  const { count } = selection.trails.transitions;
  const whole = evidenceCurves(selection, predictions, [concentration]).map(
    ({ logEvidence }) => logEvidence[0],
  );
  const winner = whole.indexOf(Math.max(...whole));
  const byVisitor = groupPositions(ofTransition, ids.length + 1);
  const shares = predictions.map((one) => evidenceShares(selection, one, byVisitor, concentration));

  const influences = ids.map((visitor, position) => {
    const without = whole.map((evidence, hypothesis) => evidence - shares[hypothesis][position]);
    const rival = Math.max(...without.toSpliced(winner, 1));
    const leadWithout = bayesFactor(without[winner], rival).logBayesFactor;
    const best = leadWithout >= 0 ? winner : without.indexOf(Math.max(...without));
    const transitions = row(byVisitor, position).reduce((sum, own) => sum + count[own], 0);
    return { visitor, transitions, bestWithout: predictions[best].hypothesis, leadWithout };
  });
  return influences.sort((left, right) => left.leadWithout - right.leadWithout);
}

/** For each visitor: the log evidence with their transitions, less that without them. */
function evidenceShares(
  { trails, has }: Selection,
  { probabilities, chain = plainChain(trails) }: Prediction,
  byVisitor: Rows,
  concentration: number,
): Float64Array {
  const { count } = trails.transitions;
  const rowPrior = trails.states.pageOfState.length + concentration;
  const inCell = new Float64Array(chain.row.length);
  const inRow = new Float64Array(chain.row[chain.row.length - 1] + 1);
  const add = (transition: number, times: number): void => {
    inCell[chain.cellOfTransition[transition]] += times;
    inRow[chain.row[chain.cellOfTransition[transition]]] += times;
  };
  count.forEach((times, transition) => has(transition) && add(transition, times));

  return new Float64Array(rowCount(byVisitor) - 1).map((_, visitor) => {
    const transitions = row(byVisitor, visitor);
    let share = 0;
    for (const transition of transitions) {
      const [cell, times] = [chain.cellOfTransition[transition], count[transition]];
      add(transition, -times);
      share += logRising(1 + concentration * probabilities[cell] + inCell[cell], times);
      share -= logRising(rowPrior + inRow[chain.row[cell]], times);
    }
    for (const transition of transitions) add(transition, count[transition]);
    return share;
  });
}
