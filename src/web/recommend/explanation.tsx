import type { ReactNode } from "react";
import {
  RecommendDocument,
  type RecommendQueryVariables,
  type ScoreSource,
  type TermFragment,
} from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { DataTable } from "../parts/data-table.tsx";
import { ResourceLink, UserLink } from "../parts/links.tsx";
import { Results } from "../parts/results.tsx";
import { Empty } from "../parts/states.tsx";
import { count } from "../parts/view.ts";

const SOURCES: Record<ScoreSource, string> = {
  POPULARITY: "Its use by everyone",
  FREQUENCY: "How often the user has used it",
  RECENCY: "How lately the user has used it",
  ACTIVATION: "The user's posts that this resource brings to mind",
  ASSOCIATION: "Its association with the resource's tags",
  IMITATION: "Imitating those who tagged this resource",
  SIMILAR_USERS: "Similar users",
  USER: "The model of the user",
  RESOURCE: "The model of the resource",
  CONTENT: "The title and the description",
  MODEL: "The trained model",
};

/** What speaks for a tag in plain sentences, and then the terms of its score. */
export function Explanation({
  tag,
  variables,
}: {
  tag: string;
  variables: RecommendQueryVariables;
}): ReactNode {
  return (
    <Results of={useData(RecommendDocument, { ...variables, explains: true })}>
      {({ dataset }) => {
        const found = dataset?.recommendTags.find((suggestion) => suggestion.tag.name === tag);
        if (!found)
          return <Empty>The data has changed, and this tag is no longer suggested.</Empty>;
        const { reasons = [], explanation: terms = [] } = found;
        const table = {
          caption: "The terms that add up to its score",
          columns: [{ title: "From" }, { title: "Adds", significantDigits: 3 }],
          rows: terms.map(({ feature, source, value }) => [feature ?? SOURCES[source], value]),
        };
        const withPosts = (row: number): ReactNode => (
          <>
            {table.rows[row][0]}
            <ContributingPosts term={terms[row]} />
          </>
        );
        return (
          <>
            <ul className="reasons">
              {reasons.map((reason) => (
                <li key={reason}>{reason}</li>
              ))}
            </ul>
            <DataTable
              table={table}
              show={(row, column) => (column === 0 ? withPosts(row) : undefined)}
            />
          </>
        );
      }}
    </Results>
  );
}

function ContributingPosts({
  term: { source, posts, postCount },
}: {
  term: TermFragment;
}): ReactNode {
  if (posts.length === 0) return null;
  const areOthers = source === "IMITATION" || source === "SIMILAR_USERS";
  return (
    <ul className="reasons note">
      {posts.map(({ user, resource, postedAt }, index) => (
        <li key={index}>
          {areOthers ? <UserLink name={user.name} /> : <ResourceLink resource={resource} />}{" "}
          <time>{postedAt?.slice(0, 10)}</time>
        </li>
      ))}
      {postCount > posts.length && <li>and {count(postCount - posts.length)} more</li>}
    </ul>
  );
}
