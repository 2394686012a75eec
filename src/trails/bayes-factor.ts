import type { EvidenceCurve } from "./compare-hypotheses.ts";

/** The grades of Kass and Raftery (1995), in their words. */
const STRENGTH_LABELS = {
  BARE_MENTION: "not worth more than a bare mention",
  POSITIVE: "positive",
  STRONG: "strong",
  VERY_STRONG: "very strong",
} as const;

export type Strength = keyof typeof STRENGTH_LABELS;

export interface BayesFactor {
  /** Above 0 where the evidence favours the first hypothesis. */
  readonly logBayesFactor: number;
  readonly strength: Strength;
  readonly label: string;
}

export interface RankedHypothesis {
  /** Hypotheses with equal evidence share a rank, as all do at K = 0. */
  readonly rank: number;
  readonly hypothesis: string;
  readonly logEvidence: number;
  /** The Bayes factor against the hypothesis ranked below it. The last one has none. */
  readonly overNext: BayesFactor | undefined;
}

/** Log evidences this close, relative to their size, differ only by rounding. */
const ROUNDING = 1e-12;

export function bayesFactor(logEvidence: number, otherLogEvidence: number): BayesFactor {
  const logBayesFactor = areTied(logEvidence, otherLogEvidence)
    ? 0
    : logEvidence - otherLogEvidence;
  const twice = 2 * Math.abs(logBayesFactor);
  const strength =
    twice > 10 ? "VERY_STRONG" : twice > 6 ? "STRONG" : twice > 2 ? "POSITIVE" : "BARE_MENTION";
  return { logBayesFactor, strength, label: STRENGTH_LABELS[strength] };
}

/** For each log evidence, 1 + the number that are greater. */
export function ranksOf(logEvidences: readonly number[]): number[] {
  return logEvidences.map(
    (own) => 1 + logEvidences.filter((other) => other > own && !areTied(own, other)).length,
  );
}

/** The hypotheses at the concentration with this index, the most plausible first. */
export function rankHypotheses(
  curves: readonly EvidenceCurve[],
  index: number,
): RankedHypothesis[] {
  const ranks = ranksOf(curves.map(({ logEvidence }) => logEvidence[index]));
  return curves
    .map(({ hypothesis, logEvidence }, curve) => {
      return { rank: ranks[curve], hypothesis, logEvidence: logEvidence[index] };
    })
    .sort((left, right) => left.rank - right.rank)
    .map((entry, place, ranking) => {
      const next = ranking.at(place + 1);
      return { ...entry, overNext: next && bayesFactor(entry.logEvidence, next.logEvidence) };
    });
}

function areTied(left: number, right: number): boolean {
  return Math.abs(left - right) <= ROUNDING * Math.abs(left);
}
