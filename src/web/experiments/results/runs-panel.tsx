import { useState, type ReactNode } from "react";
import { RunsDocument } from "../../../generated/web/operations.ts";
import { Check, toggled } from "../../controls/checks.tsx";
import { Pager } from "../../parts/pager.tsx";
import { QueryPanel } from "../../parts/query-panel.tsx";
import type { ViewProps } from "../../parts/view.ts";
import { To, useAddress } from "../../state/address.tsx";
import { algorithmsOf, finishOf, protocolOf } from "./run.ts";

const PAGE_SIZE = 10;

export function RunsPanel({ dataset, shown }: ViewProps & { shown: readonly number[] }): ReactNode {
  const address = useAddress();
  const [offset, setOffset] = useState(0);
  return (
    <QueryPanel
      title="Stored runs"
      hint="Tick several to test their algorithms against each other."
      query={RunsDocument}
      // One more than is shown tells whether there are older runs.
      variables={{ dataset: dataset.name, first: PAGE_SIZE + 1, offset }}
    >
      {({ runs }) => (
        <>
          <ul className="runs">
            {runs.slice(0, PAGE_SIZE).map((run) => (
              <li key={run.id}>
                <Check
                  label={
                    <>
                      <strong>Run {run.id}</strong>{" "}
                      <span className="quiet">{finishOf(run)} UTC</span>
                    </>
                  }
                  hint={`${algorithmsOf(run).join(" · ")}: ${protocolOf(run)}`}
                  isChecked={shown.includes(run.id)}
                  onChange={() => address.change({ run: toggled(shown, run.id).map(String) })}
                />
                <To
                  resumes
                  place={{ view: "experiments", run: String(run.id) }}
                  aria-label={`Open run ${run.id} alone`}
                >
                  Open
                </To>
              </li>
            ))}
          </ul>
          <Pager
            labels={["Newer", "Older"]}
            onBack={offset > 0 && (() => setOffset(offset - PAGE_SIZE))}
            onForward={runs.length > PAGE_SIZE && (() => setOffset(offset + PAGE_SIZE))}
          />
        </>
      )}
    </QueryPanel>
  );
}
