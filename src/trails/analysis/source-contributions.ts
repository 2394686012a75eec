import type { Prediction, Selection } from "../compare-hypotheses.ts";
import { logRising } from "../evidence.ts";
import { pageAt, type Page, type PageNames } from "../pages.ts";

export interface SourceContribution {
  readonly page: Page;
  readonly transitions: number;
  /** This row's share of the log Bayes factor: above 0 where it favours the first hypothesis. */
  readonly logBayesFactor: number;
}

/** The evidence is a sum over rows, so a Bayes factor splits exactly by source. Largest first. */
export function sourceContributions(
  { trails, counts }: Selection,
  [first, second]: readonly Prediction[],
  concentration: number,
  names: PageNames,
): SourceContribution[] {
  const { pages } = trails.states;
  const shares = new Float64Array(pages.type.length);
  const totals = new Int32Array(pages.type.length);
  counts.link.forEach((link, cell) => {
    const termOf = ({ probabilities }: Prediction): number =>
      logRising(1 + concentration * probabilities[link], counts.count[cell]);
    shares[trails.links.source[link]] += termOf(first) - termOf(second);
    totals[trails.links.source[link]] += counts.count[cell];
  });
  const size = shares.map((share) => Math.round(Math.abs(share) * 1e9));
  return [...totals.keys()]
    .filter((source) => totals[source] > 0)
    .sort((a, b) => size[b] - size[a] || names.compare(pageAt(pages, a), pageAt(pages, b)))
    .map((source) => ({
      page: pageAt(pages, source),
      transitions: totals[source],
      logBayesFactor: shares[source],
    }));
}
