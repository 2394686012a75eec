import type { ReactNode } from "react";
import { RecommendDocument, type RecommenderFragment } from "../../generated/web/operations.ts";
import { Dialog } from "../controls/dialog.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { QueryPanel } from "../parts/query-panel.tsx";
import { Empty } from "../parts/states.tsx";
import { type ViewProps } from "../parts/view.ts";
import { Explanation } from "./explanation.tsx";
import type { TagRequest } from "./request.ts";
import { liveSettingsOf, type Choice } from "./use-choices.ts";
import type { DraftPost } from "./use-draft-post.ts";

const TRAINING = "The first request trains a model, which can take minutes on large data…";

interface SuggestionsProps extends ViewProps {
  readonly request: TagRequest;
  readonly choice: Choice;
  readonly post: DraftPost;
  readonly algorithms: readonly RecommenderFragment[];
}

/** One algorithm's tags. A click puts one into the post, or takes it out again. */
export function SuggestionsPanel({
  dataset,
  request,
  choice,
  post,
  algorithms,
}: SuggestionsProps): ReactNode {
  const { algorithm, recommender, minProbability } = choice;
  const { user, resource, title, description, at } = request;
  const variables = {
    dataset: dataset.name,
    ...request,
    key: resource,
    recommender,
    minProbability,
  };
  const settings = liveSettingsOf(algorithm).map(
    ({ name, title, default: usual }) => [title, recommender[name as "beta"] ?? usual] as const,
  );
  const about = {
    Algorithm: algorithm.title,
    ...Object.fromEntries(settings),
    "Least probability": minProbability,
    User: user,
    Resource: resource,
    Title: title,
    Description: description,
    At: at,
  };
  return (
    <QueryPanel
      title={algorithm.title}
      hint={algorithm.summary}
      query={RecommendDocument}
      variables={variables}
      waiting={algorithm.isTrained ? TRAINING : undefined}
    >
      {({ recommendTags: suggestions, known }) => {
        if (suggestions.length === 0)
          return (
            <Empty>
              {minProbability
                ? "No tag is that likely."
                : "It has nothing to go on for this request."}
            </Empty>
          );
        const [{ notice, probability }] = suggestions;
        const table = {
          caption: `For ${user ? `user ${user}` : "anyone"} on ${known?.title ?? resource ?? title ?? (description ? "the description" : "anything")}`,
          columns: [
            { title: "Tag" },
            { title: probability === null ? "Score" : "Probability", significantDigits: 3 },
          ],
          rows: suggestions.map(({ tag, score, probability }) => [tag.name, probability ?? score]),
          notes: notice ? [withTitles(notice, algorithms)] : [],
        };
        const tags = suggestions.map(({ tag: { name } }) => {
          const isPicked = post.tags.includes(name);
          return (
            <div key={name} className="with-action">
              <div>
                <button
                  type="button"
                  className="suggestion"
                  aria-pressed={isPicked}
                  onClick={() => (isPicked ? post.remove(name) : post.add([name]))}
                >
                  {name}
                </button>
              </div>
              <Dialog opener="Why" title={`Why ${algorithm.title} suggests "${name}"`} isInRow>
                <Explanation tag={name} variables={variables} />
              </Dialog>
            </div>
          );
        });
        return (
          <DataTable
            table={table}
            name="tags"
            about={about}
            show={(row, column) => (column === 0 ? tags[row] : undefined)}
          />
        );
      }}
    </QueryPanel>
  );
}

/** A notice names algorithms as a program would ask for them. */
function withTitles(notice: string, algorithms: readonly RecommenderFragment[]): string {
  const titleOf = (word: string): string =>
    algorithms.find(({ name }) => name === word)?.title ?? word;
  return notice.replace(/\b[A-Z][A-Z_]+\b/g, titleOf);
}
