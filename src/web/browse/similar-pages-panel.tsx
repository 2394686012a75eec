import type { ReactNode } from "react";
import { SharedTagsDocument, SimilarPagesDocument } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { PageLink, TagLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { titleOf, type ViewProps } from "../parts/view.ts";
import { describePage } from "./describe-page.ts";

export function SimilarPagesPanel({ dataset, path }: ViewProps & { path: string }): ReactNode {
  const address = useAddress();
  const other = address.get("why");
  return (
    <>
      <QueryPanel
        title="Similar pages"
        query={SimilarPagesDocument}
        variables={{ dataset: dataset.name, path }}
      >
        {({ page }) => {
          const similar = page?.similarPages ?? [];
          if (similar.length === 0) return <Empty>No other page shares a tag with this one.</Empty>;
          const table = {
            caption: `TF-IDF similarity to ${path} in ${titleOf(dataset)}`,
            columns: [{ title: "Page" }, { title: "Similarity", digits: 3 }],
            rows: similar.map(({ page, similarity }) => [page.path, similarity]),
          };
          const show = (row: number, column: number): ReactNode => {
            const { page } = similar[row];
            if (column > 0) return undefined;
            return (
              <>
                <PageLink path={page.path}>{describePage(page)}</PageLink>{" "}
                <button
                  type="button"
                  className="small"
                  aria-pressed={page.path === other}
                  aria-label={`Why ${page.path}?`}
                  onClick={() => address.change({ why: page.path })}
                >
                  Why
                </button>
              </>
            );
          };
          return <DataTable table={table} name="similar-pages" show={show} />;
        }}
      </QueryPanel>
      {other && <SharedTagsPanel dataset={dataset} path={path} other={other} />}
    </>
  );
}

function SharedTagsPanel({
  dataset,
  path,
  other,
}: ViewProps & { path: string; other: string }): ReactNode {
  return (
    <QueryPanel
      title="Tags that make them similar"
      query={SharedTagsDocument}
      variables={{ dataset: dataset.name, path, other }}
    >
      {({ page }) => {
        const shared = page?.sharedTags ?? [];
        const table = {
          caption: `Each tag's part of the similarity of ${path} and ${other} in ${titleOf(dataset)}`,
          columns: [{ title: "Tag" }, { title: "Part", digits: 3 }],
          rows: shared.map(({ tag, contribution }) => [tag.name, contribution]),
        };
        return (
          <DataTable
            table={table}
            name="shared-tags"
            show={(row, column) =>
              column === 0 ? <TagLink name={shared[row].tag.name} /> : undefined
            }
          />
        );
      }}
    </QueryPanel>
  );
}
