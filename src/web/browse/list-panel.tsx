import type { ReactNode } from "react";
import { WithBar } from "../parts/bar.tsx";
import { Pager } from "../parts/pager.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { counted, type ViewProps } from "../parts/view.ts";
import { To } from "../state/address.tsx";
import { labelOf, LIST_QUERIES, searchFor, type ListKind } from "./name-lists.ts";
import { usePaging } from "./use-paging.ts";

const PAGE_SIZE = 10;

const LISTS = {
  users: { title: "Users", subject: "user" },
  tags: { title: "Tags", subject: "tag" },
  resources: { title: "Resources", subject: "resource" },
  pages: { title: "Pages", subject: "page" },
};

/** The most posted users, tags or resources, or those that match a search, exact matches first. */
export function ListPanel({
  dataset,
  kind,
  search,
}: ViewProps & { kind: ListKind; search: string }): ReactNode {
  const { page, turns } = usePaging(kind, PAGE_SIZE);
  const { title, subject } = LISTS[kind];
  return (
    <QueryPanel
      title={title}
      query={LIST_QUERIES[kind]}
      variables={{ dataset: dataset.name, ...searchFor(kind, search), ...page }}
    >
      {({ exact, others: { nodes, pageInfo } }) => {
        const first = pageInfo.hasPreviousPage ? [] : (exact?.nodes ?? []);
        const entries = [...first, ...nodes];
        if (entries.length === 0)
          return (
            <Empty>
              No {subject} matches "{search}".
            </Empty>
          );
        const most = Math.max(...entries.map(({ postCount = 0 }) => postCount));
        return (
          <>
            <ol className="ranking">
              {entries.map((entry) => (
                <li key={entry.name}>
                  <WithBar value={entry.postCount ?? 0} most={most}>
                    <To place={{ view: "browse", [subject]: entry.name }}>{labelOf(entry)}</To>
                    {first.includes(entry) && <small> exact match</small>}
                  </WithBar>
                  {entry.postCount !== undefined && (
                    <small className="whole">{counted(entry.postCount, "post")}</small>
                  )}
                </li>
              ))}
            </ol>
            <Pager {...turns(pageInfo)} />
          </>
        );
      }}
    </QueryPanel>
  );
}
