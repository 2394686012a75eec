import type { ReactNode } from "react";
import { NeighboursDocument, type SubjectFragment } from "../../generated/web/operations.ts";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { describePage } from "./describe-page.ts";
import { PageTable } from "./page-table.tsx";

export function NeighboursPanel({
  dataset,
  page,
}: ViewProps & { page: SubjectFragment }): ReactNode {
  return (
    <QueryPanel
      title="Visitors' transitions"
      query={NeighboursDocument}
      variables={{ dataset: dataset.name, path: page.path }}
      waiting="Finding the transitions…"
    >
      {({ page: found }) => {
        const directions = [
          {
            name: "previous pages",
            caption: "Where they most often come from",
            entries: found?.previousPages ?? [],
          },
          {
            name: "next pages",
            caption: "Where they most often go next",
            entries: found?.nextPages ?? [],
          },
        ].filter(({ entries }) => entries.length > 0);
        if (directions.length === 0)
          return <Empty>No transition leads to or from this page.</Empty>;
        return (
          <div className="columns narrow">
            {directions.map((direction) => (
              <PageTable
                key={direction.name}
                {...direction}
                about={{ Of: describePage(page) }}
                measure={{ title: "Transitions" }}
              />
            ))}
          </div>
        );
      }}
    </QueryPanel>
  );
}
