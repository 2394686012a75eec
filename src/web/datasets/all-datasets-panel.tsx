import type { ReactNode } from "react";
import { SizesDocument } from "../../generated/web/operations.ts";
import { useScope } from "../api/scopes.ts";
import { useData } from "../api/use-data.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Panel } from "../parts/panel.tsx";
import { ShownDatasets } from "../parts/provenance.ts";
import { Results } from "../parts/results.tsx";
import { titleOf } from "../parts/view.ts";
import { To } from "../state/address.tsx";
import { sizeOf } from "./size.ts";

export function AllDatasetsPanel(): ReactNode {
  const variables = { mayResearch: useScope("RESEARCH") };
  const loading = useData(SizesDocument, variables);
  return (
    <Panel title="All data sets" behind={{ query: SizesDocument, variables }}>
      <Results of={loading}>
        {({ datasets }) => {
          const counts = datasets.map((dataset) =>
            Object.entries(sizeOf(dataset)).filter(([, value]) => value !== undefined),
          );
          const names = counts.at(0)?.map(([name]) => name) ?? [];
          const table = {
            caption: "What each data set holds",
            columns: titled("Data set", ...names, "Changed"),
            rows: datasets.map((dataset, row) => [
              titleOf(dataset),
              ...counts[row].map(([, value]) => value as number),
              dataset.updatedAt.slice(0, 10),
            ]),
          };
          const link = (row: number): ReactNode => (
            <To place={{ view: "datasets", dataset: datasets[row].name }}>
              {titleOf(datasets[row])}
            </To>
          );
          return (
            <ShownDatasets.Provider value={[]}>
              <DataTable
                table={table}
                name="data sets"
                show={(row, column) => (column === 0 ? link(row) : undefined)}
              />
            </ShownDatasets.Provider>
          );
        }}
      </Results>
    </Panel>
  );
}
