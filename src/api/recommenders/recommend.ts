import { prepareRecommender } from "../../compute/current-models.ts";
import type { Snapshot } from "../../compute/snapshot.ts";
import { recommendTags, trainingStatus } from "../../compute/tasks/recommend-tags.ts";
import { checkStorable } from "../../formats/storable.ts";
import type { DatasetRecommendTagsArgs } from "../../generated/graphql/index.ts";
import {
  defaultTime,
  type SummarizedPart,
  type TagAnswer,
} from "../../recommenders/answer-query.ts";
import { DEFAULT_ALGORITHM, specOf } from "../../recommenders/registry.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import type { TagSource } from "../entities/sources.ts";
import { requireAtMost } from "../limits/limits.ts";

export interface TagRecommendationSource {
  readonly tag: TagSource;
  readonly score: number;
  readonly isFiller: boolean;
  readonly trainedOnVersion: number | null;
  readonly notice: string | null;
  readonly explanation: () => Promise<ScorePartSource[]>;
}

export interface ScorePartSource extends SummarizedPart {
  readonly dataset: Dataset;
  readonly snapshot: Snapshot;
}

const MAX_EXCLUDED_TAGS = 1000;
const MAX_EXPLAINED_TAGS = 1000;

export async function recommend(
  context: Context,
  dataset: Dataset,
  args: Partial<DatasetRecommendTagsArgs>,
): Promise<TagRecommendationSource[]> {
  const spec = specOf(args.recommender ?? { algorithm: DEFAULT_ALGORITHM.name });
  const { title, description } = args;
  checkStorable("title", title ?? "");
  checkStorable("description", description ?? "");
  requireAtMost("The number of excluded tags", args.exclude?.length ?? 0, MAX_EXCLUDED_TAGS);

  const prepared = await prepareRecommender(context, dataset, spec);
  const { snapshot } = prepared;
  const query = {
    user: args.user ?? undefined,
    resource: args.resource ?? undefined,
    time: args.at
      ? args.at.getTime() / 1000
      : defaultTime(snapshot.data.index.latestTime, Date.now() / 1000),
    content:
      (title ?? description) == null
        ? undefined
        : { title: title ?? "", description: description ?? "" },
    first: args.first ?? undefined,
    exclude: args.exclude ?? undefined,
    fill: args.fill ?? false,
  };
  const ask = (explain: boolean): Promise<TagAnswer[]> =>
    recommendTags(context, prepared, { ...query, explain });

  const answers = await ask(false);
  const status = trainingStatus(prepared);
  // Explaining costs more than ranking, so it waits until a field asks for it.
  let explained: Promise<TagAnswer[]> | undefined;
  return answers.map(({ tag, name, score, isFiller }, rank) => ({
    tag: { dataset, id: tag, name },
    score,
    isFiller,
    ...status,
    async explanation() {
      requireAtMost("The number of explained tags", answers.length, MAX_EXPLAINED_TAGS);
      const { parts } = (await (explained ??= ask(true)))[rank];
      return parts.map((part) => ({ ...part, dataset, snapshot }));
    },
  }));
}
