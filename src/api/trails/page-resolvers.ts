import { folksonomyOf } from "../../compute/snapshot.ts";
import * as tasks from "../../compute/trails/page-tasks.ts";
import type { Study } from "../../compute/trails/study.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import type { Dataset } from "../../store/datasets.ts";
import { RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import { requireTransitions } from "../../trails/compare-hypotheses.ts";
import { neighbouringPages } from "../../trails/neighbouring-pages.ts";
import type { Page } from "../../trails/pages.ts";
import { trailSettings, type GivenSettings } from "../../trails/settings.ts";
import type { Context } from "../context.ts";
import { findEntity, loadEntity } from "../entities/load-entity.ts";
import { loaderFor } from "../entities/loader.ts";
import type { TagSource } from "../entities/sources.ts";
import { openStudy } from "./arguments.ts";
import { findPageSource, locate, pageOfStudy, refusePath, requirePage } from "./page-source.ts";
import { pageSource, type PageSource } from "./page-source.ts";

const DEFAULT_CLOUD = 50;
const DEFAULT_LIST = 10;
/** Short tasks let other requests onto the quick threads in between. */
const QUESTIONS_PER_TASK = 16;

export const pageResolvers = {
  Dataset: {
    page: (dataset, { path }, context) => findPageSource(context, dataset, path),
    routes: routesOf,
  },
  Page: {
    type: ({ key }) => key.type,
    name: ({ key }) => ("name" in key ? key.name : undefined),
    user: ({ dataset, key }, _, context) =>
      "user" in key ? findEntity(context, dataset, USERS, "name", key.user) : null,
    tag: ({ dataset, key }, _, context) =>
      "tag" in key ? findEntity(context, dataset, TAGS, "name", key.tag) : null,
    resource: ({ dataset, key }, _, context) =>
      "resource" in key ? findEntity(context, dataset, RESOURCES, "key", key.resource) : null,
    async tagCloud({ dataset, key }, args, context) {
      const { minTagUses } = trailSettings(args);
      const { snapshot, page } = await locate(context, dataset, key);
      if (!page) return [];
      const question = { page, minTagUses, first: args.first ?? DEFAULT_CLOUD };
      const cloud = await asker(context, dataset, tasks.countTagClouds, snapshot)(question);
      return cloud.map((entry) => withTag(dataset, folksonomyOf(snapshot), entry));
    },
    async similarity(source, { to, settings }, context) {
      const { study, page } = await studied(context, source, settings);
      const other = await requirePage(context, study, to);
      const data = await similarityData(study);
      return asker(context, source.dataset, tasks.measureSimilarities, data)({ page, other });
    },
    async sharedTags(source, args, context) {
      const { study, page } = await studied(context, source, args.settings);
      const other = await requirePage(context, study, args.with);
      const ask = asker(context, source.dataset, tasks.findSharedTags, await similarityData(study));
      const shared = await ask({ page, other, first: args.first ?? DEFAULT_LIST });
      return shared.map((entry) => withTag(source.dataset, study.folksonomy, entry));
    },
    async similarPages(source, { first, settings }, context) {
      const { study, page } = await studied(context, source, settings);
      const ask = asker(
        context,
        source.dataset,
        tasks.findSimilarPages,
        await similarityData(study),
      );
      const similar = await ask({ page, first: first ?? DEFAULT_LIST });
      return similar.map((one) => ({ ...one, page: pageOfStudy(study, one.page) }));
    },
    nextPages: async (source, { first, settings }, context) =>
      neighbours(await studied(context, source, settings), "next", first ?? DEFAULT_LIST),
    previousPages: async (source, { first, settings }, context) =>
      neighbours(await studied(context, source, settings), "previous", first ?? DEFAULT_LIST),
  },
  User: { page: ({ dataset, name }) => pageSource(dataset, { type: "USER", user: name }, false) },
  Resource: {
    async page({ dataset, id, key }, _, context) {
      const { isPublication } = await loadEntity(context, dataset, RESOURCES, id);
      return pageSource(dataset, { type: "RESOURCE", resource: key }, isPublication);
    },
  },
  Tag: {
    page: ({ dataset, name }) => pageSource(dataset, { type: "TAG", tag: name }, false),
    async relatedByNavigation({ dataset, id: tag }, { first, settings }, context) {
      const study = await openStudy(context, dataset, settings);
      const { key, snapshot, trails, folksonomy } = study;
      requireTransitions(trails);
      const ask = asker(context, dataset, tasks.findNavigatedTags, { key, snapshot, trails });
      const related = await ask({ tag, first: first ?? DEFAULT_LIST });
      return related.map((entry) => withTag(dataset, folksonomy, entry));
    },
  },
} satisfies Resolvers;

interface StudiedPage {
  readonly study: Study;
  readonly page: Page;
}

async function studied(
  context: Context,
  { dataset, key, path }: PageSource,
  settings?: GivenSettings | null,
): Promise<StudiedPage> {
  const study = await openStudy(context, dataset, settings);
  return { study, page: study.names.pageOf(key) ?? refusePath(dataset, path) };
}

async function similarityData(study: Study): Promise<tasks.SimilarityData> {
  return { snapshot: study.snapshot, key: study.key, vectors: await study.vectors() };
}

/** The questions that an operation asks of the same data at once go to a thread together. */
function asker<Data, Question, Answer>(
  context: Context,
  dataset: Dataset,
  task: tasks.BatchTask<Data, Question, Answer>,
  data: Data & { readonly key: string },
): (question: Question) => Promise<Answer> {
  const loader = loaderFor(
    context,
    dataset,
    `${task.name} ${data.key}`,
    (questions: readonly Question[]) => context.workers.run(task, { data, questions }, context),
    { maxBatchSize: QUESTIONS_PER_TASK },
  );
  return (question) => loader.load(question);
}

function neighbours(
  { study, page }: StudiedPage,
  direction: "next" | "previous",
  first: number,
): { page: PageSource; count: number; share: number }[] {
  return neighbouringPages(study.trails, study.names, page, direction)
    .slice(0, first)
    .map((one) => ({ ...one, page: pageOfStudy(study, one.page) }));
}

function withTag<Entry extends { tag: number }>(
  dataset: Dataset,
  { tags }: Study["folksonomy"],
  entry: Entry,
): Omit<Entry, "tag"> & { tag: TagSource } {
  return { ...entry, tag: { dataset, id: entry.tag, name: tags.nameOf(entry.tag) } };
}
