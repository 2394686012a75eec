import type { ReactNode } from "react";
import { TrailsDocument, type SiteFragment } from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { Panel } from "../parts/panel.tsx";
import { Results } from "../parts/results.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import { HypothesesPanel } from "./inputs/hypotheses-panel.tsx";
import { TransitionsPanel } from "./inputs/transitions-panel.tsx";
import { questionOf, settingsOf, type Question } from "./question.ts";
import { AnalysesPanel } from "./results/analyses-panel.tsx";
import { AnswerPanel } from "./results/answer-panel.tsx";
import { Funnel } from "./results/funnel.tsx";
import "./trails.css";
import { useComparison } from "./use-comparison.ts";
import { useHypotheses } from "./use-hypotheses.ts";

export function TrailsView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const loading = useData(TrailsDocument, { dataset: dataset.name, settings: settingsOf(address) });
  const { failure } = loading;
  const site = loading.data?.dataset?.trails;
  if (!site && !failure) return <Waiting>Finding the transitions…</Waiting>;
  if (!site) {
    return (
      <>
        <Problem failure={failure} />
        {failure?.code === "BAD_USER_INPUT" && (
          <To place={{ view: "trails" }}>Start with the default settings</To>
        )}
      </>
    );
  }
  if (site.requests === 0) {
    return (
      <Empty>
        {dataset.name} has no requests, so there are no trails. Choose another data set, or{" "}
        <To place={{ view: "import", into: dataset.name }}>
          import an access log, a clickstream or a list of trails
        </To>
        .
      </Empty>
    );
  }
  const question = questionOf(address, dataset, site);
  const funnel = <Results of={loading}>{() => <Funnel site={site} question={question} />}</Results>;
  return <Workspace site={site} question={question} funnel={funnel} />;
}

interface WorkspaceProps {
  readonly site: SiteFragment;
  readonly question: Question;
  readonly funnel: ReactNode;
}

/** The answer first, and below it the inputs beside the analyses. */
function Workspace({ site, question, funnel }: WorkspaceProps): ReactNode {
  const hypotheses = useHypotheses(question, site);
  const comparison = useComparison(question, site, hypotheses);
  const hasTransitions = site.funnel.every(({ remaining }) => remaining > 0);
  return (
    <>
      <AnswerPanel comparison={comparison} />
      <div className="sidebar results-first">
        <div className="stack">
          <TransitionsPanel site={site} question={question} />
          {hasTransitions && (
            <HypothesesPanel site={site} question={question} hypotheses={hypotheses} />
          )}
        </div>
        {hasTransitions ? (
          <AnalysesPanel
            question={question}
            comparison={comparison}
            hypotheses={hypotheses}
            funnel={funnel}
          />
        ) : (
          <Panel title="Funnel">{funnel}</Panel>
        )}
      </div>
    </>
  );
}
