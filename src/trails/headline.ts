import { rankHypotheses, type BayesFactor } from "./bayes-factor.ts";
import type { EvidenceCurve } from "./compare-hypotheses.ts";

/** A hypothesis, and the concentrations at which it has more evidence than any other. */
export interface Lead {
  readonly hypothesis: string;
  readonly concentrations: readonly number[];
}

/** The outcome of a comparison: the highest point of all its curves. */
export interface Headline {
  readonly hypothesis: string;
  readonly concentration: number;
  readonly logEvidence: number;
  /** The next best at that concentration. A lone hypothesis has none. */
  readonly runnerUp: string | undefined;
  readonly overRunnerUp: BayesFactor | undefined;
  /** Where the curves cross, so that another hypothesis is ahead. */
  readonly otherLeads: readonly Lead[];
  readonly text: string;
}

export function headlineOf(
  curves: readonly EvidenceCurve[],
  concentrations: readonly number[],
): Headline {
  const rankings = [...new Set(concentrations)]
    .sort((left, right) => left - right)
    .map((k) => ({ k, ranking: rankHypotheses(curves, concentrations.indexOf(k)) }));
  const peak = rankings.reduce((best, next) =>
    next.ranking[0].logEvidence > best.ranking[0].logEvidence ? next : best,
  );
  const { hypothesis, logEvidence, overNext } = peak.ranking[0];

  const overtaken = rankings.filter(({ ranking }) =>
    ranking.some((other) => other.hypothesis === hypothesis && other.rank > 1),
  );
  const leaders = new Set(overtaken.map(({ ranking }) => ranking[0].hypothesis));
  const otherLeads = [...leaders].map((leader) => {
    const led = overtaken.filter(({ ranking }) => ranking[0].hypothesis === leader);
    return { hypothesis: leader, concentrations: led.map(({ k }) => k) };
  });
  const headline = {
    hypothesis,
    concentration: peak.k,
    logEvidence,
    runnerUp: peak.ranking.at(1)?.hypothesis,
    overRunnerUp: overNext,
    otherLeads,
  };
  return { ...headline, text: inWords(headline) };
}

/** Such as `uniform at K = 100 and 1000`. */
export function describeLead({ hypothesis, concentrations }: Lead): string {
  return `${hypothesis} at K = ${new Intl.ListFormat("en-GB").format(concentrations.map(String))}`;
}

function inWords(headline: Omit<Headline, "text">): string {
  const { hypothesis, concentration, runnerUp, overRunnerUp, otherLeads } = headline;
  const crossings =
    otherLeads.length > 0
      ? ` The curves cross, and the lead goes to ${otherLeads.map(describeLead).join("; to ")}.`
      : " No other hypothesis leads at any concentration.";
  if (concentration === 0 && !overRunnerUp?.logBayesFactor) {
    return "No hypothesis gains from being believed: the evidence is highest at K = 0, where they are equal.";
  }
  const claim = `${hypothesis} has the most evidence, at K = ${concentration}`;
  if (!overRunnerUp) return `${claim}.`;
  const { logBayesFactor, label } = overRunnerUp;
  if (logBayesFactor === 0) return `${claim}, where it ties with ${runnerUp}.${crossings}`;
  const lead = `Its log Bayes factor over ${runnerUp} is ${logBayesFactor.toFixed(1)}: ${label}.`;
  return `${claim}. ${lead}${crossings}`;
}
