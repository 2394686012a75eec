import type { ReactNode } from "react";
import { SearchDocument } from "../../generated/web/operations.ts";
import { ResourceLink, TagLink, UserLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { count, type ViewProps } from "../parts/view.ts";
import { searchFilters } from "./search-filters.ts";

export function SearchPanel({
  dataset,
  search,
}: ViewProps & { search: string | undefined }): ReactNode {
  const title = search ? `Most posted matches for "${search}"` : "Most posted";
  return (
    <QueryPanel
      title={title}
      query={SearchDocument}
      variables={{ dataset: dataset.name, ...searchFilters(search) }}
    >
      {({ users, tags, resources }) => (
        <div className="columns narrow">
          <Ranking
            title="Users"
            entries={users.nodes}
            link={({ name }) => <UserLink name={name} />}
          />
          <Ranking title="Tags" entries={tags.nodes} link={({ name }) => <TagLink name={name} />} />
          <Ranking
            title="Resources"
            entries={resources.nodes}
            link={(resource) => <ResourceLink resource={resource} />}
          />
        </div>
      )}
    </QueryPanel>
  );
}

interface RankingProps<Entry> {
  readonly title: string;
  readonly entries: readonly Entry[];
  readonly link: (entry: Entry) => ReactNode;
}

function Ranking<Entry extends { postCount: number }>({
  title,
  entries,
  link,
}: RankingProps<Entry>): ReactNode {
  return (
    <div>
      <h3>{title}</h3>
      {entries.length === 0 && <Empty>None. Try the start of a name, or a word of a title.</Empty>}
      <ol className="ranking">
        {entries.map((entry, index) => (
          <li key={index}>
            {link(entry)} <span className="quiet">{count(entry.postCount)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
