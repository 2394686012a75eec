import type { ReactNode } from "react";
import { RepeatExperimentDocument, StoredRunsDocument } from "../../generated/web/operations.ts";
import { lineChartSvg } from "../../reports/line-chart.ts";
import { useAddress } from "../state/address.tsx";
import { useAction } from "../api/use-action.ts";
import { DataTable } from "../parts/data-table.tsx";
import { Figure } from "../parts/figure.tsx";
import { startJob } from "../parts/job.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty, Problem } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { protocolOf } from "./splits.ts";

/** The means of stored runs. Only those on the same test posts are ranked together. */
export function StoredRunsPanel({ dataset, ids }: ViewProps & { ids: number[] }): ReactNode {
  const address = useAddress();
  const repeat = useAction(async (manifest: string) =>
    address.change({
      job: await startJob(RepeatExperimentDocument, { dataset: dataset.name, manifest }),
      run: null,
    }),
  );
  return (
    <QueryPanel
      title="Stored results"
      query={StoredRunsDocument}
      variables={{ dataset: dataset.name, ids }}
    >
      {({ runs }) => {
        if (runs.length === 0) return <Empty>There is no such run. Tick one below.</Empty>;
        const results = runs.flatMap(({ id, results }) =>
          results.map(({ label, ...atK }) => ({ name: `${label} (run ${id})`, atK })),
        );
        const title = `${titleOf(dataset)}: precision and recall for k = 1 to 10`;
        const svg = lineChartSvg({
          title,
          x: { label: "Recall", startsAtZero: true },
          y: { label: "Precision", startsAtZero: true },
          series: results.map(({ name, atK }) => ({
            name,
            points: Object.values(atK).map(({ recall, precision }) => [recall, precision]),
          })),
        });
        const [{ testSetDigest }] = runs;
        const isComparable =
          runs.length === 1 ||
          runs.every((run) => testSetDigest && run.testSetDigest === testSetDigest);
        const hasSeeds = runs.some((run) =>
          run.findings?.methods.some(({ seeds }) => seeds.length > 1),
        );
        const table = {
          caption: `Stored accuracy on ${titleOf(dataset)}`,
          columns: [
            { title: "Recommender" },
            ...["F1@5", "MRR@10", "MAP@10", "nDCG@10"].map((title) => ({
              title,
              digits: 3,
              best: isComparable && !hasSeeds ? ("highest" as const) : undefined,
            })),
          ],
          rows: results.map(({ name, atK: { k5, k10 } }) => [
            name,
            k5.f1,
            k10.mrr,
            k10.map,
            k10.ndcg,
          ]),
          notes: [
            ...runs.map(({ id, manifest }) => `Run ${id}: ${protocolOf(manifest)}.`),
            ...(isComparable
              ? []
              : ["These runs are not known to share their test posts, so none is marked as best."]),
          ],
        };
        return (
          <div className="columns">
            <Figure name="precision-recall" description={title} svg={svg} />
            <div className="stack">
              <DataTable name="runs" table={table} />
              <div className="fields">
                {runs.map(({ id, manifest }) => (
                  <button key={id} type="button" onClick={() => repeat.start(manifest)}>
                    Repeat run {id} with intervals
                  </button>
                ))}
              </div>
              <Problem failure={repeat.failure} />
            </div>
          </div>
        );
      }}
    </QueryPanel>
  );
}
