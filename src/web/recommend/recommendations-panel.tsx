import type { ReactNode } from "react";
import {
  RecommendDocument,
  type RecommendQuery,
  type RecommendQueryVariables,
  type ScoreSource,
} from "../../generated/web/operations.ts";
import { DataTable } from "../parts/data-table.tsx";
import { ResourceLink, UserLink } from "../parts/links.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";

type Part = NonNullable<RecommendQuery["dataset"]>["recommendTags"][number]["explanation"][number];

const SOURCES: Record<ScoreSource, string> = {
  POPULARITY: "its use by everyone",
  FREQUENCY: "how often the user has used it",
  RECENCY: "how recently the user has used it",
  ACTIVATION: "the user's posts that this resource brings to mind",
  ASSOCIATION: "its association with the resource's tags",
  IMITATION: "imitating those who tagged this resource",
  SIMILAR_USERS: "similar users",
  USER: "the model of the user",
  RESOURCE: "the model of the resource",
  CONTENT: "the title and description",
  MODEL: "the trained model",
};

export function RecommendationsPanel({
  variables,
  isTrained,
}: {
  variables: RecommendQueryVariables;
  isTrained: boolean;
}): ReactNode {
  const algorithm = variables.recommender?.algorithm ?? "";
  const waiting = isTrained
    ? "Loading. The first request trains the model, which can take minutes on large data."
    : undefined;
  return (
    <QueryPanel title={algorithm} query={RecommendDocument} variables={variables} waiting={waiting}>
      {({ recommendTags }) => {
        if (recommendTags.length === 0)
          return (
            <Empty>
              No suggestion: this algorithm knows nothing of this user, resource or title. Try one
              with posts.
            </Empty>
          );
        const table = {
          caption: `Tags from ${algorithm}; open one to see why`,
          columns: [{ title: "Tag" }, { title: "Score", digits: 3 }],
          rows: recommendTags.map(({ tag, score }) => [tag.name, score]),
        };
        const explained = (row: number): ReactNode => (
          <details key={recommendTags[row].tag.name}>
            <summary>{recommendTags[row].tag.name}</summary>
            <ul className="reasons">
              {recommendTags[row].explanation.map((part, index) => (
                <Reason key={index} part={part} />
              ))}
            </ul>
          </details>
        );
        return (
          <DataTable
            table={table}
            name={`tags-${algorithm}`}
            show={(row, column) => (column === 0 ? explained(row) : undefined)}
          />
        );
      }}
    </QueryPanel>
  );
}

function Reason({
  part: { source, feature, value, recencyWeight, postCount, posts },
}: {
  part: Part;
}): ReactNode {
  return (
    <li>
      {value.toPrecision(3)} from {feature ?? SOURCES[source]}
      {recencyWeight !== null && `, with a recency weight of ${recencyWeight.toPrecision(2)}`}
      {posts.length > 0 && (
        <ul>
          {posts.map(({ user, resource, postedAt }, index) => (
            <li key={index}>
              {source === "IMITATION" || source === "SIMILAR_USERS" ? (
                <UserLink name={user.name} />
              ) : (
                <ResourceLink resource={resource} />
              )}{" "}
              <time className="quiet">{postedAt?.slice(0, 10)}</time>
            </li>
          ))}
          {postCount > posts.length && (
            <li className="quiet">and {postCount - posts.length} more</li>
          )}
        </ul>
      )}
    </li>
  );
}
