import type { Table } from "../table.ts";
import { titleOf, type SubsetFindings } from "./findings.ts";

/** The tables of the analyses that were made on a subset, by name. */
export function analysisTables(findings: SubsetFindings): [name: string, table: Table][] {
  const tables = {
    contributions: contributionTable(findings),
    stability: stabilityTable(findings),
    mixture: mixtureTable(findings),
    orders: orderTable(findings),
  };
  return Object.entries(tables).flatMap(([name, table]) => (table ? [[name, table]] : []));
}

function contributionTable(findings: SubsetFindings): Table | undefined {
  if (!findings.contributions) return undefined;
  const { of, against, concentration, sources } = findings.contributions;
  return {
    caption: `The sources that most set ${of} apart from ${against} on ${titleOf(findings)} at K = ${concentration}.`,
    columns: [
      { title: "source" },
      { title: "transitions" },
      { title: "log Bayes factor", digits: 1 },
    ],
    rows: sources.map(({ path, transitions, logBayesFactor }) => [
      path,
      transitions,
      logBayesFactor,
    ]),
    notes: [`Above 0, a page favours ${of}.`],
  };
}

function stabilityTable(findings: SubsetFindings): Table | undefined {
  if (!findings.stability) return undefined;
  const { concentration, resamples, hypotheses, visitors, decisiveVisitors } = findings.stability;
  return {
    caption: `Ranks in ${resamples} resamples of the visitors on ${titleOf(findings)} at K = ${concentration}.`,
    columns: [
      { title: "hypothesis" },
      { title: "rank" },
      { title: "share at this rank", digits: 3 },
      { title: "share first", digits: 3 },
    ],
    rows: hypotheses.map(({ hypothesis, rank, rankShares }) => [
      hypothesis,
      rank,
      rankShares[rank - 1],
      rankShares[0],
    ]),
    notes: [
      `Leaving out one visitor changes the best hypothesis for ${decisiveVisitors} of ${visitors} visitors.`,
    ],
  };
}

function mixtureTable(findings: SubsetFindings): Table | undefined {
  if (!findings.mixture) return undefined;
  const { concentration, components, fitted, heldOut } = findings.mixture;
  const { heldOutLogEvidence, overBestComponent } = findings.mixture;
  return {
    caption: `The best mixture on ${titleOf(findings)} at K = ${concentration}.`,
    columns: [
      { title: "hypothesis" },
      { title: "weight", digits: 3 },
      { title: "held-out log evidence", digits: 1, best: "highest" },
    ],
    rows: [
      ...components.map((part) => [part.hypothesis, part.weight, part.heldOutLogEvidence]),
      ["the mixture", null, heldOutLogEvidence],
    ],
    notes: [
      `Fitted on ${fitted.visitors} visitors and scored on ${heldOut.visitors} others.`,
      "Its log Bayes factor over the best single hypothesis is " +
        `${overBestComponent.logBayesFactor.toFixed(1)}: ${overBestComponent.label}.`,
    ],
  };
}

function orderTable(findings: SubsetFindings): Table | undefined {
  const { orders } = findings;
  if (!orders) return undefined;
  const byEvidence = orders.reduce((best, next) =>
    next.logEvidence > best.logEvidence ? next : best,
  );
  const byAic = orders.reduce((best, next) => (next.aic < best.aic ? next : best));
  return {
    caption: `The order of the chain on ${titleOf(findings)}.`,
    columns: [
      { title: "order" },
      { title: "log likelihood", digits: 1 },
      { title: "AIC", digits: 0, best: "lowest" },
      { title: "log evidence", digits: 1, best: "highest" },
    ],
    rows: orders.map((one) => [one.order, one.logLikelihood, one.aic, one.logEvidence]),
    notes: [`The evidence favours order ${byEvidence.order}, and AIC order ${byAic.order}.`],
  };
}
