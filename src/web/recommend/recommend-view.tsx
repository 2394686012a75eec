import type { ReactNode } from "react";
import {
  RecommendSettingDocument,
  type RecommenderFragment,
} from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { useDebounced } from "../api/use-debounced.ts";
import { AreResultsLoading } from "../parts/results.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import { AlgorithmsPanel } from "./algorithms-panel.tsx";
import { PostPanel } from "./post-panel.tsx";
import { RequestPanel } from "./request-panel.tsx";
import { hasText, isBlank, requestIn } from "./request.ts";
import { SuggestionsPanel } from "./suggestions-panel.tsx";
import { useChoices } from "./use-choices.ts";
import { useDraftPost } from "./use-draft-post.ts";
import { useExample } from "./use-example.ts";
import "./recommend.css";

export function RecommendView({ dataset }: ViewProps): ReactNode {
  const { data, failure } = useData(RecommendSettingDocument, { dataset: dataset.name });
  const mostActive = data?.dataset?.users.nodes.at(0);
  const awaitsExample = useExample(dataset.name, mostActive);
  if (!data?.dataset || awaitsExample) return failure ? <Problem failure={failure} /> : <Waiting />;
  if (!mostActive)
    return (
      <Empty>
        {dataset.name} has no posts to learn from.{" "}
        <To place={{ view: "import", into: dataset.name }}>Import some</To> into it.
      </Empty>
    );
  return (
    <Recommending
      dataset={dataset}
      algorithms={data.algorithms}
      hasTimes={data.dataset.untimed.nodes.length === 0}
      defaultTime={data.dataset.recommendationTime}
    />
  );
}

interface RecommendingProps extends ViewProps {
  readonly algorithms: readonly RecommenderFragment[];
  readonly hasTimes: boolean;
  readonly defaultTime: string | null;
}

function Recommending({
  dataset,
  algorithms,
  hasTimes,
  defaultTime,
}: RecommendingProps): ReactNode {
  const request = requestIn(useAddress());
  const { settled, isSettled } = useDebounced(request);
  const choices = useChoices(algorithms, { hasTimes, hasText: hasText(settled) });
  const post = useDraftPost(dataset.name, request);
  return (
    <div className="sidebar recommending">
      <RequestPanel
        dataset={dataset}
        stored={post.stored}
        defaultTime={hasTimes ? defaultTime : null}
      />
      <div className="stack">
        {isBlank(settled) || choices.length === 0 ? (
          <Empty>
            {choices.length === 0
              ? "Choose an algorithm"
              : "Name a user or a resource, or type a title,"}{" "}
            to see which tags are suggested.
          </Empty>
        ) : (
          <AreResultsLoading.Provider value={!isSettled}>
            <div className="columns suggestions">
              {choices.map((choice) => (
                <SuggestionsPanel
                  key={choice.algorithm.name}
                  dataset={dataset}
                  request={settled}
                  choice={choice}
                  algorithms={algorithms}
                  post={post}
                />
              ))}
            </div>
          </AreResultsLoading.Provider>
        )}
        <PostPanel dataset={dataset} request={request} post={post} />
      </div>
      <AlgorithmsPanel algorithms={algorithms} choices={choices} hasTimes={hasTimes} />
    </div>
  );
}
