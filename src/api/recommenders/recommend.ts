import { refuseUnless } from "../../basics/refuse.ts";
import { prepareRecommender } from "../../compute/current-models.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import type { Snapshot } from "../../compute/snapshot.ts";
import { recommendTags, trainingStatus } from "../../compute/tasks/recommend-tags.ts";
import { checkStorable } from "../../formats/storable.ts";
import type {
  Algorithm as AlgorithmName,
  DatasetRecommendTagsArgs,
} from "../../generated/graphql/index.ts";
import type { Algorithm } from "../../recommenders/algorithm.ts";
import {
  defaultTime,
  type SummarizedPart,
  type TagAnswer,
  type TagQuery,
} from "../../recommenders/answer-query.ts";
import {
  algorithmNamed,
  defaultAlgorithmFor,
  specOf,
  textIgnoredNotice,
  type RecommenderChoice,
} from "../../recommenders/registry.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import type { TagSource } from "../entities/sources.ts";
import { requireAtMost } from "../limits/limits.ts";
import { addNotice } from "../notices.ts";

export interface TagRecommendationSource {
  readonly tag: TagSource;
  readonly algorithm: AlgorithmName;
  readonly score: number;
  readonly probability: number | undefined;
  readonly isFiller: boolean;
  readonly trainedOnVersion: number | null;
  readonly notice: string | null;
  readonly reasons: () => Promise<readonly string[]>;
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
  args: DatasetRecommendTagsArgs,
): Promise<TagRecommendationSource[]> {
  const [title, description] = [args.title ?? "", args.description ?? ""];
  checkStorable("title", title);
  checkStorable("description", description);
  requireAtMost("The number of excluded tags", args.exclude?.length ?? 0, MAX_EXCLUDED_TAGS);
  const hasText = title.trim() !== "" || description.trim() !== "";
  const spec = specOf(args.recommender ?? (await defaultChoice(context, dataset, args, hasText)));
  const algorithm = algorithmNamed(spec.algorithm);
  checkMinProbability(args, algorithm);

  const prepared = await prepareRecommender(context, dataset, spec);
  const { snapshot } = prepared;
  const query = {
    user: args.user ?? undefined,
    resource: args.resource ?? undefined,
    time: args.at
      ? args.at.getTime() / 1000
      : defaultTime(snapshot.data.index.latestTime, Date.now() / 1000),
    content: (args.title ?? args.description) == null ? undefined : { title, description },
    first: args.first,
    exclude: args.exclude ?? undefined,
    fill: args.fill,
    minProbability: args.minProbability ?? undefined,
  };
  const ask = (explain: boolean): Promise<TagAnswer[]> =>
    recommendTags(context, prepared, { ...query, explain });

  const answers = await ask(false);
  const { trainedOnVersion, notice } = trainingStatus(prepared);
  const notices = [hasText && textIgnoredNotice(algorithm), notice].filter(Boolean);
  if (answers.length === 0 && query.first !== 0) {
    addNotice(context, [whyEmpty(algorithm, query), ...notices].join(" "));
  }
  // Explaining costs more than ranking, so it waits until a field asks for it.
  let explained: Promise<TagAnswer[]> | undefined;
  const explain = async (rank: number): Promise<TagAnswer> => {
    requireAtMost("The number of explained tags", answers.length, MAX_EXPLAINED_TAGS);
    return (await (explained ??= ask(true)))[rank];
  };
  return answers.map(({ tag, name, score, probability, isFiller }, rank) => ({
    tag: { dataset, id: tag, name },
    algorithm: algorithm.name as AlgorithmName,
    score,
    probability,
    isFiller,
    trainedOnVersion,
    notice: notices.join(" ") || null,
    reasons: async () => (await explain(rank)).reasons,
    explanation: async () =>
      (await explain(rank)).parts.map((part) => ({ ...part, dataset, snapshot })),
  }));
}

function whyEmpty({ name }: Algorithm, { minProbability, fill }: TagQuery): string {
  if (minProbability !== undefined) return `No tag has a probability of ${minProbability} or more.`;
  const remedy = fill ? "" : " The option fill lists popular tags.";
  return `${name} finds no tag to recommend for this request.${remedy}`;
}

async function defaultChoice(
  context: Context,
  dataset: Dataset,
  { minProbability }: DatasetRecommendTagsArgs,
  hasText: boolean,
): Promise<RecommenderChoice> {
  const hasTimes = (await currentSnapshot(context, dataset)).data.index.untimedPosts === 0;
  const needsProbabilities = minProbability != null;
  return { algorithm: defaultAlgorithmFor({ hasText, needsProbabilities, hasTimes }).name };
}

function checkMinProbability(
  { minProbability, fill }: DatasetRecommendTagsArgs,
  { name, hasProbabilities = false }: Algorithm,
): void {
  if (minProbability == null) return;
  refuseUnless(
    minProbability >= 0 && minProbability <= 1,
    `minProbability must be from 0 to 1, but is ${minProbability}.`,
  );
  refuseUnless(
    hasProbabilities,
    `${name} gives no probabilities. Use LEARNED with minProbability.`,
  );
  refuseUnless(!fill, "fill would add tags that minProbability leaves out. Give only one of them.");
}
