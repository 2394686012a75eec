import { folksonomyOf } from "../../compute/snapshot.ts";
import { runTask } from "../../compute/task.ts";
import * as tasks from "../../compute/trails/page-tasks.ts";
import { isComparedByText, similarityData } from "../../compute/trails/similarity-data.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import type { Dataset } from "../../store/datasets.ts";
import { RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import { requireTransitions } from "../../trails/compare-hypotheses.ts";
import { TITLE } from "../../trails/page-attributes.ts";
import type { Page } from "../../trails/pages.ts";
import { EXCLUSION, isExclusion } from "../../trails/routes.ts";
import { trailSettings, type GivenSettings } from "../../trails/settings.ts";
import type { Context } from "../context.ts";
import { findEntity, loadEntity } from "../entities/load-entity.ts";
import { loaderFor } from "../entities/loader.ts";
import type { TagSource } from "../entities/sources.ts";
import { loadAttributes } from "../requests/stored-page.ts";
import { openTrails } from "./arguments.ts";
import { findPageSource, locate, sourceOfPage, refusePath, requirePage } from "./page-source.ts";
import { pageSource, type PageSource } from "./page-source.ts";

/** Short tasks let other requests onto the quick threads in between. */
const QUESTIONS_PER_TASK = 16;

export const pageResolvers = {
  Dataset: {
    page: (dataset, { path }, context) => findPageSource(context, dataset, path),
    routes: (dataset) => routesOf(dataset).filter((pattern) => !isExclusion(pattern)),
    excludedPaths: (dataset) =>
      routesOf(dataset)
        .filter(isExclusion)
        .map((pattern) => pattern.slice(EXCLUSION.length)),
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
      const question = { page, minTagUses, first: args.first };
      const cloud = await asker(context, dataset, tasks.countTagClouds, snapshot)(question);
      return cloud.map((entry) => withTag(dataset, folksonomyOf(snapshot), entry));
    },
    async title(source, _, context) {
      const { dataset, key } = source;
      const [given] = await loadAttributes(context, source, [TITLE]);
      if (given || !("resource" in key)) return given?.values[0];
      const resource = await findEntity(context, dataset, RESOURCES, "key", key.resource);
      return resource && (await loadEntity(context, dataset, RESOURCES, resource.id)).title;
    },
    attributes: (source, { names }, context) => loadAttributes(context, source, names),
    async similarity(source, { to, settings }, context) {
      const { data, page } = await located(context, source, settings);
      const other = await requirePage(context, data, to);
      const byText = isComparedByText(data, page) || isComparedByText(data, other);
      const vectors = await similarityData(data, byText);
      return asker(context, source.dataset, tasks.measureSimilarities, vectors)({ page, other });
    },
    async sharedTags(source, args, context) {
      const { data, page } = await located(context, source, args.settings);
      const other = await requirePage(context, data, args.with);
      const ask = asker(
        context,
        source.dataset,
        tasks.findSharedTags,
        await similarityData(data, false),
      );
      const shared = await ask({ page, other, first: args.first });
      return shared.map((entry) => withTag(source.dataset, data.folksonomy, entry));
    },
    async similarPages(source, { first, settings }, context) {
      const { data, page } = await located(context, source, settings);
      const vectors = await similarityData(data, isComparedByText(data, page));
      const ask = asker(context, source.dataset, tasks.findSimilarPages, vectors);
      const similar = await ask({ page, first });
      return similar.map((one) => ({ ...one, page: sourceOfPage(data, one.page) }));
    },
    nextPages: async (source, { first, settings }, context) =>
      neighbours(context, await located(context, source, settings), "next", first),
    previousPages: async (source, { first, settings }, context) =>
      neighbours(context, await located(context, source, settings), "previous", first),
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
      const data = await openTrails(context, dataset, settings);
      const { key, snapshot, trails, folksonomy } = data;
      requireTransitions(trails);
      const ask = asker(context, dataset, tasks.findNavigatedTags, { key, snapshot, trails });
      const related = await ask({ tag, first });
      return related.map((entry) => withTag(dataset, folksonomy, entry));
    },
  },
} satisfies Resolvers;

interface LocatedPage {
  readonly data: TrailData;
  readonly page: Page;
}

async function located(
  context: Context,
  { dataset, key, path }: PageSource,
  settings?: GivenSettings | null,
): Promise<LocatedPage> {
  const data = await openTrails(context, dataset, settings);
  return { data, page: data.names.pageOf(key) ?? refusePath(dataset, path) };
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
    (questions: readonly Question[]) => runTask(context, task, { data, questions }),
    { maxBatchSize: QUESTIONS_PER_TASK },
  );
  return (question) => loader.load(question);
}

async function neighbours(
  context: Context,
  { data, page }: LocatedPage,
  direction: "next" | "previous",
  first: number,
): Promise<{ page: PageSource; count: number; share: number }[]> {
  const ask = asker(context, data.dataset, tasks.findNeighbouringPages, {
    ...data.input,
    key: data.key,
  });
  const found = await ask({ page, direction, first });
  return found.map((one) => ({ ...one, page: sourceOfPage(data, one.page) }));
}

function withTag<Entry extends { tag: number }>(
  dataset: Dataset,
  { tags }: TrailData["folksonomy"],
  entry: Entry,
): Omit<Entry, "tag"> & { tag: TagSource } {
  return { ...entry, tag: { dataset, id: entry.tag, name: tags.nameOf(entry.tag) } };
}
