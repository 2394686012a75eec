import { FolkscopeError } from "../../basics/errors.ts";
import { memoized } from "../../basics/memoized.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { findTagPairs, type PostSelection } from "../../compute/tasks/tag-statistics.ts";
import { runTask } from "../../compute/task.ts";
import type { TagPair } from "../../folksonomy/tag-pairs.ts";
import type { CountFrequency, PostFilter, Resolvers } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import {
  readFrequencies,
  readGroups,
  type GroupRow,
  type Groups,
} from "../../store/reading/count-groups.ts";
import { groupPosts, groupRequests } from "../../store/reading/groupings.ts";
import { matchingPosts } from "../../store/reading/matching-posts.ts";
import { POSTS, RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { loadEntity, loadIfAny } from "../entities/load-entity.ts";
import { tagReuseOf, tagReuseResolvers } from "../evaluation/tag-reuse.ts";
import { loadPage } from "../requests/stored-page.ts";
import { countGroups, distributionOf } from "./distribution.ts";

export type GroupedCountsSource = Groups & { readonly context: Context };
export type GroupCountSource = GroupRow & { readonly dataset: Dataset };
export type TagPairSource = TagPair & { readonly dataset: Dataset };

export const resolvers: Resolvers = {
  Dataset: {
    countPosts: (dataset, args, context) => ({
      context,
      dataset,
      grouping: (statement) => groupPosts(statement, args),
    }),
    countRequests: (dataset, args, context) => ({
      context,
      dataset,
      grouping: (statement) => groupRequests(statement, args),
    }),
    async tagPairs(dataset, { first, filter, minCount, orderBy }, context) {
      const selection = await selectionOf(context, dataset, filter);
      const rankBy = orderBy === "RELATEDNESS" ? "relatedness" : "count";
      const input = { ...selection, first, minCount, rankBy } as const;
      const pairs = await runTask(context, findTagPairs, input);
      return pairs.map((pair) => ({ ...pair, dataset }));
    },
    tagReuse: async (dataset, { filter }, context) =>
      tagReuseOf(context, dataset, await selectionOf(context, dataset, filter)),
  },
  TagReuse: tagReuseResolvers,
  GroupedCounts: {
    async groups(groups, { first, skip, orderBy }, context) {
      const page = { first, skip, orderBy };
      if (page.skip < 0) {
        throw new FolkscopeError("BAD_USER_INPUT", `skip must be 0 or more, not ${skip}.`);
      }
      const rows = await readGroups(context, groups, page);
      return rows.map((row) => ({ ...row, dataset: groups.dataset }));
    },
    totalCount: async (groups) => countGroups(await frequenciesOf(groups)),
    distribution: async (groups) => distributionOf(await frequenciesOf(groups)),
  },
  GroupCount: {
    user: ({ dataset, userId }, _, context) => loadIfAny(context, dataset, USERS, userId),
    tag: ({ dataset, tagId }, _, context) => loadIfAny(context, dataset, TAGS, tagId),
    resource: ({ dataset, resourceId }, _, context) =>
      loadIfAny(context, dataset, RESOURCES, resourceId),
    post: ({ dataset, postId }, _, context) => loadIfAny(context, dataset, POSTS, postId),
    page: ({ dataset, pageId }, _, context) => loadPage(context, dataset, pageId),
    referer: ({ dataset, refererId }, _, context) => loadPage(context, dataset, refererId),
  },
  TagPair: {
    tags: ({ dataset, tags }, _, context) =>
      tags.map((id) => loadEntity(context, dataset, TAGS, id)),
  },
};

const frequenciesOf = memoized<Promise<CountFrequency[]>, GroupedCountsSource>((groups) =>
  readFrequencies(groups.context, groups),
);

async function selectionOf(
  context: Context,
  dataset: Dataset,
  filter: PostFilter | null | undefined,
): Promise<PostSelection> {
  const only = filter ? await matchingPosts(context, dataset, filter) : undefined;
  return { snapshot: await currentSnapshot(context, dataset), only };
}
