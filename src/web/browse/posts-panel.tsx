import type { ReactNode } from "react";
import { PostsDocument, type PostFilter } from "../../generated/web/operations.ts";
import { useAddress } from "../state/address.tsx";
import { DataTable, titled } from "../parts/data-table.tsx";
import { ResourceLink, TagLink, UserLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { count, titleOf, type ViewProps } from "../parts/view.ts";

const PAGE_SIZE = 25;

export function PostsPanel({ dataset, filter }: ViewProps & { filter?: PostFilter }): ReactNode {
  const address = useAddress();
  const [after, before] = [address.get("after"), address.get("before")];
  const page = before ? { last: PAGE_SIZE, before } : { first: PAGE_SIZE, after };
  return (
    <QueryPanel
      title="Posts"
      query={PostsDocument}
      variables={{ dataset: dataset.name, filter, ...page }}
    >
      {({ posts: { nodes, totalCount, pageInfo } }) => {
        if (nodes.length === 0)
          return <Empty>There are no posts here. The Data sets view imports some.</Empty>;
        const table = {
          caption: `${nodes.length} of ${count(totalCount)} posts in ${titleOf(dataset)}, newest first`,
          columns: titled("Day", "User", "Resource", "Tags"),
          rows: nodes.map(({ postedAtIfKnown, user, resource, tags }) => [
            postedAtIfKnown?.slice(0, 10) ?? null,
            user.name,
            resource.title ?? resource.key,
            tags.map(({ name }) => name).join(", "),
          ]),
        };
        const links = nodes.map(({ user, resource, tags }, row) => [
          <time key="day">{table.rows[row][0]}</time>,
          <UserLink key="user" name={user.name} />,
          <ResourceLink key="resource" resource={resource} />,
          tags.map(({ name }) => <TagLink key={name} name={name} />),
        ]);
        return (
          <>
            <DataTable table={table} name="posts" show={(row, column) => links[row][column]} />
            <div className="fields">
              <button
                type="button"
                disabled={!pageInfo.hasPreviousPage}
                onClick={() => address.change({ before: pageInfo.startCursor, after: null })}
              >
                Newer
              </button>
              <button
                type="button"
                disabled={!pageInfo.hasNextPage}
                onClick={() => address.change({ after: pageInfo.endCursor, before: null })}
              >
                Older
              </button>
            </div>
          </>
        );
      }}
    </QueryPanel>
  );
}
