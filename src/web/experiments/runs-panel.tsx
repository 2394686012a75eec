import { useState, type ReactNode } from "react";
import { RunsDocument } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Check, toggled } from "../parts/form.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { protocolOf } from "./splits.ts";

/** The query asks for one more, to learn whether there are older runs. */
const PAGE_SIZE = 10;

export function RunsPanel({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const [offset, setOffset] = useState(0);
  const chosen = address.list("run") ?? [];
  return (
    <QueryPanel
      title="Earlier runs"
      query={RunsDocument}
      variables={{ dataset: dataset.name, offset }}
    >
      {({ runs }) => {
        if (runs.length === 0) return <Empty>None yet. Press Run, and it is kept here.</Empty>;
        const table = {
          caption: `Runs on ${titleOf(dataset)}; tick one to reopen it, or several to compare them`,
          columns: titled("Run", "Finished (UTC)", "Protocol", "Algorithms"),
          rows: runs
            .slice(0, PAGE_SIZE)
            .map(({ id, createdAt, manifest, results }) => [
              String(id),
              createdAt.slice(0, 16).replace("T", " "),
              protocolOf(manifest),
              results.map(({ label }) => label).join(", "),
            ]),
        };
        const tick = (id: string): ReactNode => (
          <Check
            label={`Run ${id}`}
            checked={chosen.includes(id)}
            onChange={() => address.change({ run: toggled(chosen, id), job: null })}
          />
        );
        return (
          <>
            <DataTable
              name="runs"
              table={table}
              show={(row, column) => (column === 0 ? tick(table.rows[row][0]) : undefined)}
            />
            <div className="fields">
              {offset > 0 && (
                <button type="button" onClick={() => setOffset(offset - PAGE_SIZE)}>
                  Newer
                </button>
              )}
              {runs.length > PAGE_SIZE && (
                <button type="button" onClick={() => setOffset(offset + PAGE_SIZE)}>
                  Older
                </button>
              )}
            </div>
          </>
        );
      }}
    </QueryPanel>
  );
}
