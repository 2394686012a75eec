import type { ReactNode } from "react";
import { TagReuseDocument } from "../../generated/web/operations.ts";
import type { Table } from "../../reports/table.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { Figure } from "../parts/figure.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import type { ViewProps } from "../parts/view.ts";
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
        const plots = [
          { factor: "recency", svg: reuse.recency, curve: reuse.byRecency },
          { factor: "frequency", svg: reuse.frequency, curve: reuse.byFrequency },
          { factor: "context", svg: reuse.context, curve: reuse.byContext },
        ].filter(({ curve }) => curve.bins.some(({ reuses }) => reuses > 0));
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
                  <strong>d = {decay.toFixed(2)}</strong>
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
              {plots.map(({ factor, svg }) => (
                <Figure
                  key={factor}
                  name={`reuse by ${factor}`}
                  description={`The probability of reuse by ${factor}`}
                  svg={svg}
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
