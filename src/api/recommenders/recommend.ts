import { FolkscopeError } from "../../basics/errors.ts";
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
  checkAtMost(MAX_EXCLUDED_TAGS, args.exclude?.length ?? 0, "tags can be excluded");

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
    context.workers.run(recommendTags, { ...prepared, query: { ...query, explain } }, context);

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
      checkAtMost(MAX_EXPLAINED_TAGS, answers.length, "tags can be explained");
      const { parts } = (await (explained ??= ask(true)))[rank];
      return parts.map((part) => ({ ...part, dataset, snapshot }));
    },
  }));
}

export function checkAtMost(limit: number, count: number, what: string): void {
  if (count <= limit) return;
  throw new FolkscopeError("LIMIT_EXCEEDED", `At most ${limit} ${what} at once, not ${count}.`);
}
