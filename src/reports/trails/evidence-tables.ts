import { rankHypotheses } from "../../trails/bayes-factor.ts";
import { headlineOf } from "../../trails/headline.ts";
import { subsetName } from "../../trails/subsets.ts";
import type { Table } from "../table.ts";
import { titleOf, type Curves, type TrailFindings } from "./findings.ts";

const KASS_RAFTERY = "Labels are those of Kass and Raftery (1995), for twice the log Bayes factor.";

export function funnelTable(findings: TrailFindings): Table {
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
export function subsetTable(findings: TrailFindings): Table {
  const titles = [
    "subset",
    "source states",
    "links",
    "transitions",
    "self",
    "own",
    "visitors",
    "trails",
  ];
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
        statistics.visitors,
        statistics.trails,
      ];
    }),
    notes: [
      "self: from a page to itself. own: the visitor owns both pages.",
      ...findings.omissions,
    ],
  };
}

/** Each subset's headline. The first subset's also stands below, in words. */
export function headlineTable(findings: TrailFindings): Table {
  const headlines = findings.subsets.map((one) => headlineOf(one.curves, one.concentrations));
  const { untried } = findings;
  return {
    caption: `The most plausible hypotheses on ${titleOf(findings)}.`,
    columns: [
      { title: "subset" },
      { title: "best" },
      { title: "K" },
      { title: "second" },
      { title: "log Bayes factor", digits: 1 },
      { title: "evidence" },
      { title: "leading elsewhere" },
    ],
    rows: headlines.map(({ hypothesis, concentration, runnerUp, overRunnerUp, otherLeads }, at) => [
      subsetName(findings.subsets[at].subset),
      hypothesis,
      concentration,
      runnerUp ?? null,
      overRunnerUp?.logBayesFactor ?? null,
      overRunnerUp?.label ?? null,
      otherLeads.map((lead) => lead.hypothesis).join(", ") || null,
    ]),
    notes: [
      KASS_RAFTERY,
      ...(untried.length > 0 ? [`This data also supports ${untried.join(", ")}.`] : []),
      `${subsetName(findings.subsets[0].subset)}: ${headlines[0].text}`,
    ],
  };
}

export function evidenceTable(evidence: Curves): Table {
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
export function rankingTable(subsets: readonly Curves[]): Table {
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
