import type { ReactNode } from "react";
import { MostRequestedDocument } from "../../generated/web/operations.ts";
import { PageTable } from "../browse/page-table.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";

export function MostRequestedPanel({ dataset }: ViewProps): ReactNode {
  return (
    <QueryPanel
      title="Most requested pages"
      query={MostRequestedDocument}
      variables={{ dataset: dataset.name }}
    >
      {({ countRequests: { groups } }) => (
        <PageTable
          name="most requested"
          caption={`Requests in ${titleOf(dataset)} as stored, robots included`}
          measure={{ title: "Requests" }}
          entries={groups.flatMap(({ page, count }) => (page ? { page, value: count } : []))}
        />
      )}
    </QueryPanel>
  );
}
