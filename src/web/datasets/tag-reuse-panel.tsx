import type { ReactNode } from "react";
import { TagReuseDocument } from "../../generated/web/operations.ts";
import type { Table } from "../../reports/table.ts";
import { reuseChart } from "../../reports/tag-reuse.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { Chart } from "../parts/chart.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { To } from "../state/address.tsx";

export function TagReusePanel({ dataset }: ViewProps): ReactNode {
  return (
    <QueryPanel
      title="Tag reuse"
      hint="How likely users are to use one of their tags again, by how often and how lately they used it, and by how well it fits the resource."
      query={TagReuseDocument}
      variables={{ dataset: dataset.name }}
      waiting="Counting the chances for reuse…"
    >
      {({ tagReuse: reuse }) => {
        const { decay, decayInterval: interval } = reuse;
        const curves = (
          [
            ["RECENCY", reuse.byRecency],
            ["FREQUENCY", reuse.byFrequency],
            ["CONTEXT", reuse.byContext],
          ] as const
        ).filter(([, { bins }]) => bins.some(({ reuses }) => reuses > 0));
        return (
          <>
            {decay === null ? (
              <p className="answer">
                There is too little reuse to tell how fast tags are forgotten.
              </p>
            ) : (
              <div>
                <p className="answer">
                  {decay > 0
                    ? "Tags are forgotten with a decay of "
                    : "Reuse does not fall with age: "}
                  <strong className="whole">d = {decay.toFixed(2)}</strong>
                  {interval &&
                    ` (95 % interval ${interval.low.toFixed(2)} to ${interval.high.toFixed(2)})`}
                  .
                </p>
                {decay > 0 && (
                  <p className="note">
                    <To resumes place={{ view: "recommend", decay: decay.toFixed(2) }}>
                      Recommend with this decay
                    </To>
                  </p>
                )}
              </div>
            )}
            <div className="columns">
              {curves.map(([factor, curve]) => (
                <Chart
                  key={factor}
                  name={`reuse by ${factor}`}
                  chart={reuseChart(titleOf(dataset), factor, curve)}
                />
              ))}
              <DataTable name="reuse fits" table={JSON.parse(reuse.fits) as Table} />
            </div>
            <Disclosure title="The numbers behind the curves">
              <DataTable name="reuse bins" table={JSON.parse(reuse.bins) as Table} />
            </Disclosure>
          </>
        );
      }}
    </QueryPanel>
  );
}
