import type { ReactNode } from "react";
import { Tabs } from "../../controls/tabs.tsx";
import { Results } from "../../parts/results.tsx";
import { Empty } from "../../parts/states.tsx";
import type { Question } from "../question.ts";
import type { Comparison, LoadingComparison } from "../use-comparison.ts";
import type { Hypotheses } from "../use-hypotheses.ts";
import { AcrossSubsets } from "./across-subsets.tsx";
import { DecidingPages } from "./deciding-pages.tsx";
import { Evidence } from "./evidence.tsx";
import { Mixture } from "./mixture.tsx";
import { Orders } from "./orders.tsx";
import { Stability } from "./stability.tsx";

interface AnalysesProps {
  readonly question: Question;
  readonly comparison: LoadingComparison;
  readonly hypotheses: Hypotheses;
  readonly funnel: ReactNode;
}

export function AnalysesPanel({
  question,
  comparison,
  hypotheses,
  funnel,
}: AnalysesProps): ReactNode {
  /** A tab that builds on a comparison of at least so many hypotheses. The answer's panel says why one failed. */
  function onComparison(least: 1 | 2, draw: (found: Comparison) => ReactNode): ReactNode {
    if (comparison.failure)
      return <Empty>There is nothing to show until the problem above is mended.</Empty>;
    const lack = (
      <Empty>This needs {least === 1 ? "a hypothesis" : "two hypotheses"} or more.</Empty>
    );
    return (
      <Results of={comparison} waiting="Weighing the evidence…">
        {(found) => (found && found.hypotheses.length >= least ? draw(found) : lack)}
      </Results>
    );
  }

  const tabs = [
    {
      id: "evidence",
      title: "Evidence",
      content: onComparison(1, (found) => <Evidence comparison={found} />),
    },
    {
      id: "subsets",
      title: "Across subsets",
      content: onComparison(1, (found) => <AcrossSubsets comparison={found} />),
    },
    {
      id: "pages",
      title: "Deciding pages",
      content: onComparison(2, (found) => <DecidingPages comparison={found} />),
    },
    {
      id: "stability",
      title: "Stability",
      content: onComparison(2, (found) => <Stability comparison={found} />),
    },
    {
      id: "mixture",
      title: "Mixture",
      content: onComparison(2, (found) => <Mixture comparison={found} add={hypotheses.add} />),
    },
    { id: "order", title: "Order", content: <Orders question={question} /> },
    { id: "funnel", title: "Funnel", content: funnel },
  ];
  return (
    <section className="panel" aria-label="Analyses">
      <Tabs label="Analyses" name="tab" tabs={tabs} />
    </section>
  );
}
