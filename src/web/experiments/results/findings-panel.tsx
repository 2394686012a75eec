import type { ReactNode } from "react";
import {
  AccuracyDocument,
  type DescribedMetricFragment,
} from "../../../generated/web/operations.ts";
import { useData } from "../../api/use-data.ts";
import { Panel } from "../../parts/panel.tsx";
import { ShownDatasets } from "../../parts/provenance.ts";
import { Results } from "../../parts/results.tsx";
import { Notice } from "../../parts/states.tsx";
import { USUAL_MEASURES, type Measure } from "../measures.ts";
import { Findings } from "./findings.tsx";
import { RunRecord } from "./run-record.tsx";
import { hasOnlyMeans, readTable, type Run } from "./run.ts";

interface PanelProps {
  /** All on the same test posts. */
  readonly runs: readonly Run[];
  readonly measure: Measure;
  readonly metrics: readonly DescribedMetricFragment[];
  readonly controls: ReactNode;
}

export function FindingsPanel({ controls, ...shown }: PanelProps): ReactNode {
  const { runs, measure, metrics } = shown;
  const [first] = runs;
  const { metric, k } = measure;
  const others = USUAL_MEASURES.filter((usual) => usual.metric !== metric || usual.k !== k);
  const variables = {
    dataset: first.dataset.name,
    ids: runs.map(({ id }) => id),
    measures: [{ metric, k }, ...others],
  };
  const loading = useData(AccuracyDocument, variables, hasOnlyMeans(first));
  const ofDataset = (content: ReactNode): ReactNode => (
    <ShownDatasets.Provider value={[first.dataset]}>{content}</ShownDatasets.Provider>
  );
  return (
    <Panel
      title="Results"
      controls={controls}
      behind={{ query: AccuracyDocument, variables }}
      isBusy={loading.isLoading}
    >
      {hasOnlyMeans(first) ? (
        <>
          <Notice>
            Run {first.id} is from a version that stored only the means above. For intervals and
            tests, copy its settings and run it again.
          </Notice>
          {ofDataset(<RunRecord run={first} metrics={metrics} />)}
        </>
      ) : (
        <Results of={loading} waiting="Testing the differences…">
          {({ dataset }) => {
            if (!dataset) return null;
            const { table, curves } = dataset.compareRuns.titled;
            return ofDataset(
              <Findings {...shown} accuracy={readTable(table)} curves={readTable(curves)} />,
            );
          }}
        </Results>
      )}
    </Panel>
  );
}
