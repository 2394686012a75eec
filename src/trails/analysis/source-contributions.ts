import type { Prediction, Selection } from "../compare-hypotheses.ts";
import { countTransitions, plainChain } from "../counts.ts";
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
  selection: Selection,
  [first, second]: readonly Prediction[],
  concentration: number,
  names: PageNames,
): SourceContribution[] {
  const { pages } = selection.trails.states;
  const { evidence, totals } = evidenceBySource(selection, first, concentration);
  const other = evidenceBySource(selection, second, concentration).evidence;
  const shares = evidence.map((own, source) => own - other[source]);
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

/** For each source: the terms of its rows in the log evidence, and its transitions. */
function evidenceBySource(
  { trails, has }: Selection,
  { probabilities, chain = plainChain(trails) }: Prediction,
  concentration: number,
): Record<"evidence" | "totals", Float64Array> {
  const stateCount = trails.states.pageOfState.length;
  const [evidence, totals] = [new Float64Array(stateCount), new Float64Array(stateCount)];
  const counts = countTransitions(trails, has, chain);
  let inRow = 0;
  counts.cell.forEach((cell, index) => {
    const [source, n] = [chain.source[cell], counts.count[index]];
    if (index > 0 && chain.row[cell] !== chain.row[counts.cell[index - 1]]) inRow = 0;
    evidence[source] += logRising(1 + concentration * probabilities[cell], n);
    evidence[source] -= logRising(stateCount + concentration + inRow, n);
    totals[source] += n;
    inRow += n;
  });
  return { evidence, totals };
}
