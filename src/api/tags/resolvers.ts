import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { listTags, type ListedTag, type TagListKind } from "../../compute/tasks/tag-lists.ts";
import { runTask } from "../../compute/task.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { completeTag } from "../../store/reading/complete-tag.ts";
import type { Context } from "../context.ts";
import type { Entity } from "../entities/load-entity.ts";
import { loaderFor, ROWS_PER_BATCH } from "../entities/loader.ts";
import type { TagSource } from "../entities/sources.ts";
import { tagVariants } from "./variants.ts";

/** Short tasks let other requests onto the quick threads in between. */
const LISTS_PER_TASK = 64;

export const resolvers: Resolvers = {
  Dataset: {
    completeTag: async (dataset, { prefix, first }, context) =>
      (await completeTag(context, dataset, prefix, first)).map((tag) => ({
        ...tag,
        dataset,
      })),
    mergeCandidates: (dataset, args, context) => tagVariants(context, dataset, args),
  },
  User: {
    tagCloud: (user, { first }, context) => loadTags(context, "cloud of user", user, first),
  },
  Resource: {
    tagCloud: (resource, { first }, context) =>
      loadTags(context, "cloud of resource", resource, first),
  },
  Tag: {
    relatedTags: (tag, { first }, context) => loadTags(context, "related to tag", tag, first),
    variants: ({ dataset, id }, args, context) => tagVariants(context, dataset, args, id),
  },
};

async function loadTags<Kind extends TagListKind>(
  context: Context,
  kind: Kind,
  { dataset, id }: Entity,
  first: number,
): Promise<(Omit<ListedTag<Kind>, "tag"> & { tag: TagSource })[]> {
  const loadBatch = async (ids: readonly number[]): Promise<ListedTag[][]> => {
    const snapshot = await currentSnapshot(context, dataset);
    return runTask(context, listTags, { snapshot, kind, ids, first });
  };
  const options = { maxBatchSize: Math.min(LISTS_PER_TASK, Math.ceil(ROWS_PER_BATCH / first)) };
  const tags = await loaderFor(context, dataset, `${first} ${kind}`, loadBatch, options).load(id);
  return (tags as ListedTag<Kind>[]).map((entry) => ({
    ...entry,
    tag: { dataset, id: entry.tag, name: entry.name },
  }));
}
