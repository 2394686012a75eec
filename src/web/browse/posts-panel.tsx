import type { ReactNode } from "react";
import { PostsDocument, type PostFilter } from "../../generated/web/operations.ts";
import { DataTable, titled } from "../parts/data-table.tsx";
import { ResourceLink, TagLink, UserLink } from "../parts/links.tsx";
import { Pager } from "../parts/pager.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { counted, titleOf, type ViewProps } from "../parts/view.ts";
import { usePaging } from "./use-paging.ts";

const PAGE_SIZE = 20;

interface PostsProps extends ViewProps {
  readonly filter?: PostFilter;
  /** The page whose posts these are, in words. */
  readonly of?: string;
}

export function PostsPanel({ dataset, filter, of }: PostsProps): ReactNode {
  const { page, turns } = usePaging("posts", PAGE_SIZE);
  return (
    <QueryPanel
      title="Posts"
      query={PostsDocument}
      variables={{ dataset: dataset.name, filter, ...page }}
    >
      {({ posts: { nodes, totalCount, pageInfo } }) => {
        if (nodes.length === 0) return <Empty>There are no posts here.</Empty>;
        const table = {
          caption: `${nodes.length} of ${counted(totalCount, "post")} in ${titleOf(dataset)}, newest first`,
          columns: titled("Day", "User", "Resource", "Tags"),
          rows: nodes.map(({ postedAtIfKnown, user, resource, tags }) => [
            postedAtIfKnown?.slice(0, 10) ?? null,
            user.name,
            resource.title ?? resource.key,
            tags.map(({ name }) => name).join(", "),
          ]),
        };
        const cells = nodes.map(({ postedAtIfKnown, user, resource, description, tags }) => [
          postedAtIfKnown && <time key="day">{postedAtIfKnown.slice(0, 10)}</time>,
          <UserLink key="user" name={user.name} />,
          <div key="resource">
            <ResourceLink resource={resource} />
            {description && <small className="excerpt">{description}</small>}
          </div>,
          tags.map(({ name }) => <TagLink key={name} name={name} />),
        ]);
        return (
          <>
            <DataTable
              table={table}
              name="posts"
              about={{ Of: of }}
              show={(row, column) => cells[row][column]}
            />
            <Pager labels={["Newer", "Older"]} {...turns(pageInfo)} />
          </>
        );
      }}
    </QueryPanel>
  );
}
