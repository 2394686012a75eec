import { rankHypotheses } from "../../trails/bayes-factor.ts";
import type { Table } from "../table.ts";
import { subsetName, titleOf, type Evidence, type Findings } from "./findings.ts";

const KASS_RAFTERY = "Labels are those of Kass and Raftery (1995), for twice the log Bayes factor.";

export function funnelTable(findings: Findings): Table {
  const { requests, steps } = findings.funnel;
  return {
    caption: `From requests to transitions on ${titleOf({ ...findings, isFiltered: false })}.`,
    columns: [{ title: "filter" }, { title: "removed" }, { title: "remaining" }],
    rows: [
      ["all requests", null, requests],
      ...steps.map(({ reason, removed, remaining }) => [reason, removed, remaining]),
    ],
  };
}

/** The paper's Table 1. */
export function subsetTable(findings: Findings): Table {
  const titles = ["subset", "source states", "links", "transitions", "self", "own"];
  return {
    caption: `Subsets of the transitions between ${findings.states} states on ${titleOf(findings)}.`,
    columns: titles.map((title) => ({ title })),
    rows: findings.subsets.map(({ subset, statistics }) => {
      const { sourceStates, links, transitions, selfTransitions, ownTransitions } = statistics;
      return [
        subsetName(subset),
        sourceStates,
        links,
        transitions,
        selfTransitions,
        ownTransitions,
      ];
    }),
    notes: [
      "self: from a page to itself. own: the visitor owns both pages.",
      ...findings.omissions,
    ],
  };
}

/** Each subset's best hypothesis at the largest concentration. */
export function winnerTable(findings: Findings): Table {
  const { concentrations } = findings.subsets[0];
  const largest = Math.max(...concentrations);
  return {
    caption: `The most plausible hypotheses on ${titleOf(findings)} at K = ${largest}.`,
    columns: [
      { title: "subset" },
      { title: "best" },
      { title: "second" },
      { title: "log Bayes factor", digits: 1 },
      { title: "evidence" },
    ],
    rows: findings.subsets.map(({ subset, curves }) => {
      const ranking = rankHypotheses(curves, concentrations.indexOf(largest));
      const [{ hypothesis, overNext }, second] = [ranking[0], ranking.at(1)?.hypothesis ?? null];
      return [
        subsetName(subset),
        hypothesis,
        second,
        overNext?.logBayesFactor ?? null,
        overNext?.label ?? null,
      ];
    }),
    notes: [KASS_RAFTERY],
  };
}

export function evidenceTable(evidence: Evidence): Table {
  const distinct = [...new Set(evidence.concentrations)];
  return {
    caption: `Log evidence on ${titleOf(evidence)}.`,
    columns: [
      { title: "hypothesis" },
      ...distinct.map((k) => ({
        title: `K = ${k}`,
        digits: 1,
        best: k > 0 ? ("highest" as const) : undefined,
      })),
    ],
    rows: evidence.curves.map(({ hypothesis, logEvidence }) => [
      hypothesis,
      ...distinct.map((k) => logEvidence[evidence.concentrations.indexOf(k)]),
    ]),
  };
}

/** The ranking at each concentration of each subset, a row for each hypothesis. */
export function rankingTable(subsets: readonly Evidence[]): Table {
  const subject = subsets.length === 1 ? subsets[0] : { ...subsets[0], subset: undefined };
  return {
    caption: `Rankings on ${titleOf(subject)}.`,
    columns: [
      ...["subset", "K", "rank", "hypothesis"].map((title) => ({ title })),
      { title: "log evidence", digits: 1 },
      { title: "log Bayes factor over next", digits: 1 },
      { title: "evidence" },
    ],
    rows: subsets.flatMap(({ subset, concentrations, curves }) =>
      concentrations.flatMap((k, index) =>
        rankHypotheses(curves, index).map(({ rank, hypothesis, logEvidence, overNext }) => [
          subsetName(subset),
          k,
          rank,
          hypothesis,
          logEvidence,
          overNext?.logBayesFactor ?? null,
          overNext?.label ?? null,
        ]),
      ),
    ),
    notes: [KASS_RAFTERY],
  };
}
