import { requireCount } from "../../basics/refuse.ts";
import { prepareRecommender } from "../../compute/current-models.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import {
  discoverList,
  discoverTopics,
  listLeadingTags,
  type ListName,
  type PreparedTopics,
} from "../../compute/tasks/discover.ts";
import { runDiscoveryExperiment } from "../../compute/tasks/evaluate-discovery.ts";
import { cachedTask, runTask } from "../../compute/task.ts";
import { Names } from "../../folksonomy/names.ts";
import type { Resolvers, TopicModelInput } from "../../generated/graphql/index.ts";
import { largestTopics } from "../../recommenders/discovery/topic-lists.ts";
import { specOf } from "../../recommenders/registry.ts";
import type { TopicModel } from "../../recommenders/topics/topic-model.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { Context } from "../context.ts";
import type { ResourceSource, UserSource } from "../entities/sources.ts";
import {
  decayOf,
  listLength,
  requestOf,
  topicSettingsOf,
  type ListArguments,
} from "./arguments.ts";

export interface TopicSource {
  readonly dataset: Dataset;
  readonly prepared: PreparedTopics;
  readonly number: number;
}

export const resolvers: Resolvers = {
  Dataset: {
    recommendResources: resourceList("resourcesForUser"),
    similarResources: resourceList("similarResources"),
    async recommendUsers(dataset, args, context) {
      const users = await discover(context, dataset, "usersForUser", args);
      return users.map(({ score, ...user }) => ({ score, user }));
    },
    async recommendTopics(dataset, args, context) {
      const requestOn = requestOf(args);
      const prepared = await prepareTopics(context, dataset, args.model);
      const request = requestOn(prepared.snapshot);
      const topics = await runTask(context, discoverTopics, { ...prepared, request });
      return topics.map(({ id, score }) => ({ score, topic: { dataset, prepared, number: id } }));
    },
    async topics(dataset, args, context) {
      const first = listLength(args.first);
      const prepared = await prepareTopics(context, dataset, args.model);
      return largestTopics(prepared.model, first).map(({ id }) => ({
        dataset,
        prepared,
        number: id,
      }));
    },
    async evaluateDiscovery(dataset, { target, testShare, k, decay, model }, context) {
      const experiment = {
        target,
        testShare,
        k: listLength(k),
        decay: decayOf(decay),
        ...topicSettingsOf(model),
      };
      requireCount("k", experiment.k);
      const snapshot = await currentSnapshot(context, dataset);
      const key = `${snapshot.key} discovery ${JSON.stringify(experiment)}`;
      return cachedTask(context, key, runDiscoveryExperiment, { snapshot, experiment });
    },
  },
  Topic: {
    trainedOnVersion: ({ prepared }) => prepared.version,
    share({ prepared, number }) {
      const { topicSizes } = prepared.model;
      return topicSizes[number] / topicSizes.reduce((sum, size) => sum + size);
    },
    async leadingTags({ dataset, prepared, number }, args, context) {
      const input = { ...prepared, topic: number, first: listLength(args.first) };
      const names = new Names(prepared.snapshot.data.vocabulary.tags);
      const tags = await runTask(context, listLeadingTags, input);
      return tags.map(({ id, score }) => ({
        tag: { dataset, id, name: names.nameOf(id) },
        probability: score,
      }));
    },
  },
};

function resourceList(
  list: ListName,
): (
  dataset: Dataset,
  args: ListArguments,
  context: Context,
) => Promise<{ resource: ResourceSource; score: number }[]> {
  return async (dataset, args, context) => {
    const resources = await discover(context, dataset, list, args);
    return resources.map(({ id, name, score }) => ({
      score,
      resource: { dataset, id, key: name },
    }));
  };
}

async function discover(
  context: Context,
  dataset: Dataset,
  list: ListName,
  args: ListArguments,
): Promise<(UserSource & { score: number })[]> {
  const requestOn = requestOf(args);
  const snapshot = await currentSnapshot(context, dataset);
  const input = { snapshot, list, request: requestOn(snapshot) };
  const names = new Names(
    snapshot.data.vocabulary[list === "usersForUser" ? "users" : "resources"],
  );
  const found = await runTask(context, discoverList, input);
  return found.map(({ id, score }) => ({ dataset, id, name: names.nameOf(id), score }));
}

/** The model that 3Layers would use with these settings, so it is stored and refreshed like that. */
async function prepareTopics(
  context: Context,
  dataset: Dataset,
  given?: TopicModelInput | null,
): Promise<PreparedTopics> {
  const choice = { algorithm: "THREE_L", ...topicSettingsOf(given) };
  const { snapshot, models } = await prepareRecommender(context, dataset, specOf(choice));
  const [{ key, version, model }] = models;
  return { snapshot, key, version, model: model as TopicModel };
}
