import { Random } from "../../basics/random.ts";
import { groupPositions, row } from "../../basics/rows.ts";
import { bayesFactor, ranksOf } from "../bayes-factor.ts";
import type { Prediction, Selection } from "../compare-hypotheses.ts";
import { countTransitions } from "../counts.ts";
import { cellEvidence } from "../evidence.ts";
import type { Visitors } from "./visitors.ts";

export interface ResamplingSettings {
  readonly concentration: number;
  readonly resamples: number;
  readonly seed: number;
}

export interface RankStability {
  readonly hypothesis: string;
  /** With every visitor counted once. */
  readonly rank: number;
  /** The share of resamples in which it has rank 1, 2, 3 … */
  readonly rankShares: readonly number[];
}

export interface VisitorInfluence {
  readonly user: number;
  readonly transitions: number;
  /** The hypothesis with the most evidence once this visitor is left out. */
  readonly bestWithout: string;
  /** Of the overall best against its closest rival, without this visitor. Below 0, they decide. */
  readonly leadWithout: number;
}

/** A cluster bootstrap: visitors are drawn with replacement, each with all their transitions. */
export function resampleRanking(
  { trails, counts }: Selection,
  { users, ofTransition }: Visitors,
  predictions: readonly Prediction[],
  { concentration, resamples, seed }: ResamplingSettings,
): RankStability[] {
  const ranksGiven = (sample: typeof counts): number[] =>
    ranksOf(
      predictions.map(({ probabilities }) => cellEvidence(sample, probabilities, concentration)),
    );
  const timesAtRank = predictions.map(() => predictions.map(() => 0));
  const random = new Random(seed);
  for (let resample = 0; resample < resamples; resample++) {
    const timesDrawn = new Int32Array(users.length + 1);
    for (let draw = 0; draw < users.length; draw++) timesDrawn[random.below(users.length)]++;
    const sample = countTransitions(trails, (transition) => timesDrawn[ofTransition[transition]]);
    ranksGiven(sample).forEach((rank, hypothesis) => timesAtRank[hypothesis][rank - 1]++);
  }
  return ranksGiven(counts)
    .map((rank, index) => ({
      hypothesis: predictions[index].hypothesis,
      rank,
      rankShares: timesAtRank[index].map((times) => times / resamples),
    }))
    .sort((left, right) => left.rank - right.rank);
}

/** Leaves out each visitor in turn, exactly. Those on whom the winner depends most come first. */
export function visitorInfluence(
  { trails, counts }: Selection,
  { users, ofTransition }: Visitors,
  predictions: readonly Prediction[],
  concentration: number,
): VisitorInfluence[] {
  const { link: linkOf } = trails.transitions;
  const remaining = new Int32Array(trails.links.values.length);
  counts.link.forEach((link, cell) => (remaining[link] = counts.count[cell]));
  const whole = predictions.map(({ probabilities }) =>
    cellEvidence(counts, probabilities, concentration),
  );
  const winner = whole.indexOf(Math.max(...whole));
  const byVisitor = groupPositions(ofTransition, users.length + 1);

  const influences = users.map((user, visitor) => {
    const transitions = row(byVisitor, visitor);
    const without = [...whole];
    for (const transition of transitions) {
      // Γ(α + n) = (α + n − 1) · Γ(α + n − 1)
      const link = linkOf[transition];
      const others = --remaining[link];
      predictions.forEach(({ probabilities }, hypothesis) => {
        without[hypothesis] -= Math.log(1 + concentration * probabilities[link] + others);
      });
    }
    for (const transition of transitions) remaining[linkOf[transition]]++;
    const rival = Math.max(...without.toSpliced(winner, 1));
    const leadWithout = bayesFactor(without[winner], rival).logBayesFactor;
    const best = leadWithout >= 0 ? winner : without.indexOf(Math.max(...without));
    const bestWithout = predictions[best].hypothesis;
    return { user, transitions: transitions.length, bestWithout, leadWithout };
  });
  return influences.sort((left, right) => left.leadWithout - right.leadWithout);
}
