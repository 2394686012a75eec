import type { ReactNode } from "react";
import {
  AcrossSubsetsDocument,
  type AcrossSubsetsQuery,
} from "../../../generated/web/operations.ts";
import type { Cell } from "../../../reports/table.ts";
import { useData } from "../../api/use-data.ts";
import { Disclosure } from "../../controls/disclosure.tsx";
import { DataTable, titled } from "../../parts/data-table.tsx";
import { Results } from "../../parts/results.tsx";
import { counted, listed, titleOf as titleOfDataset } from "../../parts/view.ts";
import { To } from "../../state/address.tsx";
import type { Comparison } from "../use-comparison.ts";
import { hasNoBest } from "./answer-panel.tsx";

type Subset = NonNullable<AcrossSubsetsQuery["dataset"]>["trails"]["subsets"]["nodes"][number];

/** The best hypothesis in each of the paper's subsets. */
export function AcrossSubsets({ comparison }: { comparison: Comparison }): ReactNode {
  const { question, expressions, concentrations } = comparison;
  const { dataset, where, settings } = question.variables;
  const loading = useData(AcrossSubsetsDocument, {
    dataset,
    where,
    settings,
    hypotheses: expressions,
    concentrations,
  });
  return (
    <Results of={loading} waiting="Comparing on each subset…">
      {({ dataset }) =>
        dataset && <Summary subsets={dataset.trails.subsets.nodes} comparison={comparison} />
      }
    </Results>
  );
}

function Summary({
  subsets,
  comparison,
}: {
  subsets: readonly Subset[];
  comparison: Comparison;
}): ReactNode {
  const { question, titleOf } = comparison;
  const { Subset: _, ...about } = question.about;
  const [filled, empty] = [
    subsets.filter((one) => one.headline),
    subsets.filter((one) => !one.headline),
  ];
  const bestIn = ({ headline }: Subset): string =>
    !headline || hasNoBest(headline) ? "No hypothesis" : titleOf(headline.hypothesis);
  const rowOf = (subset: Subset): Cell[] => {
    const headline = subset.headline && !hasNoBest(subset.headline) ? subset.headline : undefined;
    const { concentration = null, runnerUp, overRunnerUp, otherLeads = [] } = headline ?? {};
    return [
      subset.title,
      subset.transitions,
      bestIn(subset),
      concentration,
      runnerUp ? titleOf(runnerUp) : null,
      overRunnerUp?.logBayesFactor ?? null,
      otherLeads.map(({ hypothesis }) => titleOf(hypothesis)).join("; ") || null,
    ];
  };
  const table = {
    caption: `The best hypothesis in each subset of ${[titleOfDataset(question.dataset), ...Object.values(about)].filter(Boolean).join(", ")}.`,
    columns: [
      ...titled("Subset", "Transitions", "Best", "K", "Second"),
      { title: "Log Bayes factor", digits: 1 },
      { title: "Leads at another K" },
    ],
    rows: filled.map(rowOf),
    notes: [
      "K is where the best has its highest evidence. A log Bayes factor above 3 is strong, and above 5 very strong.",
    ],
  };
  return (
    <>
      <p className="answer">{winnersOf(filled, bestIn)}</p>
      <DataTable
        name="best by subset"
        about={about}
        table={table}
        show={(row, column) =>
          column === 0 ? (
            <To
              resumes
              place={{ view: "trails", subset: filled[row].subset, tab: "evidence", K: null }}
            >
              {filled[row].title}
            </To>
          ) : undefined
        }
      />
      {empty.length > 0 && (
        <Disclosure
          title={`Why ${counted(empty.length, "subset")} ${empty.length === 1 ? "is" : "are"} left out`}
        >
          <ul className="picked">
            {Array.from(
              Map.groupBy(empty, ({ obstacle }) => obstacle),
              ([obstacle, alike]) => (
                <li key={obstacle}>
                  <strong>{listed(alike.map(({ title }) => title))}</strong>
                  <small>{obstacle}</small>
                </li>
              ),
            )}
          </ul>
        </Disclosure>
      )}
    </>
  );
}

/** Names the most frequent winner, and the subsets in which another wins. */
function winnersOf(subsets: readonly Subset[], bestIn: (subset: Subset) => string): string {
  const [[winner, won], ...others] = [...Map.groupBy(subsets, bestIn)].sort(
    ([, left], [, right]) => right.length - left.length,
  );
  if (subsets.length === 1) return `Only the subset ${subsets[0].title} has transitions here.`;
  if (others.length === 0) return `${winner} is best in all ${subsets.length} subsets.`;
  const exceptions = others.map(
    ([other, where]) => `${other} is best for ${listed(where.map(({ title }) => title))}.`,
  );
  return `${winner} is best in ${won.length} of ${subsets.length} subsets. ${exceptions.join(" ")}`;
}
