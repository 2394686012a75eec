import type { ReactNode } from "react";
import {
  SubsetsDocument,
  TrailsDocument,
  type TrailSubset,
} from "../../generated/web/operations.ts";
import { To, useAddress } from "../state/address.tsx";
import { useData } from "../api/use-data.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { Checks } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import { count, titleOf, type ViewProps } from "../parts/view.ts";
import { EvidencePanels } from "./evidence-panels.tsx";
import { HypothesisEditor } from "./hypothesis-editor.tsx";

export function TrailsView({ dataset }: ViewProps): ReactNode {
  const address = useAddress();
  const variables = { dataset: dataset.name };
  const { data, failure } = useData(TrailsDocument, variables);
  const allSubsets =
    useData(SubsetsDocument, {}).data?.__type?.enumValues?.map(({ name }) => name) ?? [];
  if (failure) return <Problem failure={failure} />;
  if (!data?.dataset) return <Waiting>Finding the transitions…</Waiting>;
  const { states, requests, hypotheses: supported, funnel } = data.dataset.trails;
  if (requests === 0) {
    return (
      <Empty>
        {dataset.name} has no requests.{" "}
        <To place={{ view: "datasets" }}>Import an access log or trails</To> into it first.
      </Empty>
    );
  }

  const [written, ticked] = [address.list("hypothesis") ?? [], address.list("subset") ?? []];
  const hypotheses = written.length > 0 ? written : supported;
  const subsets = ticked.length > 0 ? ticked : ["OVERALL"];
  const table = {
    caption: `How ${count(requests)} requests to ${titleOf(dataset)} become transitions between ${count(states)} pages`,
    columns: titled("Left out", "Removed", "Remaining"),
    rows: funnel.map(({ reason, removed, remaining }) => [reason, removed, remaining]),
  };
  return (
    <>
      <Panel title="Hypotheses">
        <HypothesisEditor
          hypotheses={hypotheses}
          offers={supported}
          onChange={(hypothesis) => address.change({ hypothesis, against: null })}
        />
        <Checks
          legend="Subsets"
          values={allSubsets}
          chosen={subsets}
          onChange={(subset) => address.change({ subset })}
        />
      </Panel>
      {subsets.map((subset) => (
        <EvidencePanels
          key={subset}
          dataset={dataset}
          hypotheses={hypotheses}
          subset={subset as TrailSubset}
        />
      ))}
      <Panel title="Filter funnel" behind={{ query: TrailsDocument, variables }}>
        <DataTable name="funnel" table={table} />
      </Panel>
    </>
  );
}
