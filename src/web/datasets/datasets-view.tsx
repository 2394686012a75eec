import type { ReactNode } from "react";
import { SizeDocument, type SizeFragment } from "../../generated/web/operations.ts";
import { useScope } from "../api/scopes.ts";
import { useData } from "../api/use-data.ts";
import { Tabs } from "../controls/tabs.tsx";
import { KeyNumbers } from "../parts/key-numbers.tsx";
import { NeedsScope } from "../parts/needs-scope.tsx";
import { Panel } from "../parts/panel.tsx";
import { Results } from "../parts/results.tsx";
import { Empty, Notice } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import { ActivityPanel } from "./activity-panel.tsx";
import { AllDatasetsPanel } from "./all-datasets-panel.tsx";
import { DeletePanel } from "./delete-panel.tsx";
import { DerivePanel } from "./derive-panel.tsx";
import { DistributionsPanel } from "./distributions-panel.tsx";
import { ExportPanel } from "./export-panel.tsx";
import { MostRequestedPanel } from "./most-requested-panel.tsx";
import { sizeOf, type Size } from "./size.ts";
import { TagReusePanel } from "./tag-reuse-panel.tsx";
import { TagVariantsPanel } from "./tag-variants-panel.tsx";

export function DatasetsView({ dataset }: ViewProps): ReactNode {
  const source = useAddress().get("derivedFrom");
  const mayResearch = useScope("RESEARCH");
  const loading = useData(SizeDocument, { dataset: dataset.name, mayResearch });
  const found = loading.data?.dataset;
  return (
    <>
      <Panel title={titleOf(dataset)} hint={found && originOf(found)}>
        {source && (
          <Notice tone="success">
            Derived from <To place={{ view: "datasets", dataset: source }}>{source}</To>. The other
            views now show {dataset.name}.
          </Notice>
        )}
        <Results of={loading}>
          {({ dataset }) => dataset && <KeyNumbers numbers={worthShowing(sizeOf(dataset))} />}
        </Results>
      </Panel>
      {found && <Sections dataset={dataset} size={sizeOf(found)} />}
    </>
  );
}

/** With no posts there are no users, resources or tags to count. */
function worthShowing(size: Size): Record<string, number | undefined> {
  const { Posts, Requests, Pages } = size;
  return Posts > 0 ? { ...size } : { Posts, Requests, Pages };
}

function originOf({ updatedAt, site }: SizeFragment): string {
  const changed = `Last changed ${updatedAt.slice(0, 16).replace("T", " at ")} UTC.`;
  return site ? `${changed} Its requests are to ${site}.` : changed;
}

function Sections({ dataset, size }: ViewProps & { size: Size }): ReactNode {
  const [hasPosts, hasRequests] = [size.Posts > 0, Boolean(size.Requests)];
  const research = (action: string, content: ReactNode, hasData: boolean = true): ReactNode => (
    <NeedsScope scope="RESEARCH" action={action}>
      {hasData ? content : <NoPosts name={dataset.name} />}
    </NeedsScope>
  );
  const overview = (
    <div className="columns">
      {hasPosts && <ActivityPanel dataset={dataset} of="Posts" />}
      {hasPosts && <DistributionsPanel dataset={dataset} />}
      {hasRequests && <ActivityPanel dataset={dataset} of="Requests" />}
      {hasRequests && <MostRequestedPanel dataset={dataset} />}
    </div>
  );
  const changes = (
    <NeedsScope scope="WRITE" action="Deriving or deleting a data set">
      <DerivePanel dataset={dataset} hasRequests={hasRequests} />
      <DeletePanel dataset={dataset} />
    </NeedsScope>
  );
  const tabs = [
    {
      id: "overview",
      title: "Overview",
      content: research("Charting activity", overview, hasPosts || hasRequests),
    },
    {
      id: "reuse",
      title: "Tag reuse",
      content: research("Measuring tag reuse", <TagReusePanel dataset={dataset} />, hasPosts),
    },
    {
      id: "variants",
      title: "Tag variants",
      content: research("Finding tag variants", <TagVariantsPanel dataset={dataset} />, hasPosts),
    },
    {
      id: "export",
      title: "Export",
      content: research("Exporting", <ExportPanel dataset={dataset} size={size} />),
    },
    { id: "derive", title: "Derive or delete", content: changes },
    { id: "all", title: "All data sets", content: <AllDatasetsPanel /> },
  ];
  return <Tabs label="About the data set" name="tab" tabs={tabs} />;
}

function NoPosts({ name }: { name: string }): ReactNode {
  return (
    <Empty>
      {name} has no posts. <To place={{ view: "import", into: name }}>Import some</To> into it.
    </Empty>
  );
}
