import type { ReactNode } from "react";
import { DatasetListDocument } from "../../generated/web/operations.ts";
import { To } from "../state/address.tsx";
import { useData } from "../api/use-data.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Panel } from "../parts/panel.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { DeletePanel, DerivePanel, ExportPanel } from "./manage.tsx";
import { ActivityPanel, DistributionsPanel } from "./overview.tsx";

export function DatasetsView({ dataset }: ViewProps): ReactNode {
  return (
    <>
      <DatasetList />
      {dataset && (
        <div key={dataset.name} className="stack">
          <div className="subject">
            <h2>{titleOf(dataset)}</h2>
          </div>
          <div className="columns">
            <ActivityPanel dataset={dataset} />
            <DistributionsPanel dataset={dataset} />
          </div>
          <div className="columns narrow">
            <DerivePanel dataset={dataset} />
            <ExportPanel dataset={dataset} />
            <DeletePanel dataset={dataset} />
          </div>
        </div>
      )}
    </>
  );
}

function DatasetList(): ReactNode {
  const { data, failure } = useData(DatasetListDocument, {});
  const datasets = data?.datasets ?? [];
  const table = {
    caption: "What each data set holds",
    columns: titled("Name", "Users", "Resources", "Tags", "Posts", "Assignments", "Changed"),
    rows: datasets.map((dataset) => {
      const { users, resources, tags, posts, assignments } = dataset.statistics;
      return [
        titleOf(dataset),
        users,
        resources,
        tags,
        posts,
        assignments,
        dataset.updatedAt.slice(0, 10),
      ];
    }),
  };
  const link = (row: number, column: number): ReactNode =>
    column === 0 ? (
      <To place={{ dataset: datasets[row].name }}>{titleOf(datasets[row])}</To>
    ) : undefined;
  return (
    <Panel title="Data sets" behind={{ query: DatasetListDocument, variables: {} }}>
      {failure ? (
        <Problem failure={failure} />
      ) : !data ? (
        <Waiting />
      ) : datasets.length === 0 ? (
        <Empty>There is no data yet. Import a file to begin.</Empty>
      ) : (
        <DataTable table={table} name="datasets" show={link} />
      )}
    </Panel>
  );
}
