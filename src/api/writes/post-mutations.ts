import { FolkscopeError } from "../../basics/errors.ts";
import type { PostRecord, ResourceRecord } from "../../formats/records.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { changeDataset } from "../../store/change-dataset.ts";
import { datasetNamed, type Dataset } from "../../store/datasets.ts";
import { deletePosts } from "../../store/editing/delete-posts.ts";
import { editPost } from "../../store/editing/edit-post.ts";
import type { PostKey } from "../../store/editing/find-posts.ts";
import { savePosts } from "../../store/editing/save-posts.ts";
import { writeRecords } from "../../store/editing/write-records.ts";
import { globalId } from "../../store/reading/global-id.ts";
import { POSTS, RESOURCES, type PostRow } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { findEntity, loadEntity, type Entity } from "../entities/load-entity.ts";
import { ifVisible } from "../entities/visibility.ts";
import { requireAtMost } from "../limits/limits.ts";
import {
  cleaned,
  cleanedList,
  postEdit,
  postKey,
  postRecords,
  resourceRecord,
} from "./clean-input.ts";

/** More than this would hold up the event loop, and is an import's job. */
const MAX_ASSIGNMENTS = 50_000;

export interface PostRemovalSource {
  readonly deletedIds: readonly string[];
  readonly dataset: Dataset;
}

export const postMutations: Resolvers["Mutation"] = {
  savePost: async (_, { dataset, post }, context) =>
    (await save(context, dataset, [cleaned("post", () => postRecords(post))]))[0],
  savePosts: (_, { dataset, posts }, context) =>
    save(context, dataset, cleanedList("posts", posts, postRecords)),

  async editPost(_, args, context) {
    const edit = cleaned("editPost", () => postEdit(args));
    const { dataset, id } = await changeDataset(
      context.database,
      args.dataset,
      "existing",
      async (change) => ({ dataset: change.dataset, id: await editPost(change, edit) }),
    );
    return loadEntity(context, dataset, POSTS, id);
  },

  async deletePost(_, args, context) {
    const key = cleaned("deletePost", () => postKey(args));
    return (await remove(context, args.dataset, [key])).deletedIds.length > 0;
  },
  deletePosts: async (_, { dataset, posts }, context) =>
    (await remove(context, dataset, cleanedList("posts", posts, postKey))).deletedIds.length,
  removePosts: (_, { dataset, posts }, context) =>
    remove(context, dataset, cleanedList("posts", posts, postKey)),

  async editResource(_, args, context) {
    const record = cleaned("editResource", () => resourceRecord(args));
    const before = await datasetNamed(context.database.pool, args.dataset);
    const found = ifVisible(
      context,
      await findEntity(context, before, RESOURCES, "key", record.key),
    );
    if (!found) {
      throw new FolkscopeError("NOT_FOUND", `There is no resource ${JSON.stringify(record.key)}.`);
    }
    const dataset = await changeDataset(context.database, args.dataset, "existing", (change) =>
      writeRecords(change, [record]).then(() => change.dataset),
    );
    return (await findEntity(context, dataset, RESOURCES, "key", record.key)) ?? found;
  },
};

function remove(
  { database }: Context,
  name: string,
  keys: readonly PostKey[],
): Promise<PostRemovalSource> {
  return changeDataset(database, name, "existing", async (change) => {
    const { dataset } = change;
    const ids = await deletePosts(change, keys);
    return { dataset, deletedIds: ids.map((id) => globalId("Post", dataset.id, id)) };
  });
}

async function save(
  context: Context,
  name: string,
  records: readonly [PostRecord, ResourceRecord][],
): Promise<Entity<PostRow>[]> {
  const posts = records.map(([post]) => post);
  const resources = records.map(([, resource]) => resource);
  requireAtMost(
    "The number of tags in all",
    posts.flatMap(({ tags }) => tags).length,
    MAX_ASSIGNMENTS,
  );
  refuseTwins(posts);
  const { dataset, ids } = await changeDataset(
    context.database,
    name,
    "existing",
    async (change) => ({ dataset: change.dataset, ids: await savePosts(change, posts, resources) }),
  );
  return Promise.all(ids.map((id) => loadEntity(context, dataset, POSTS, id)));
}

function refuseTwins(posts: readonly PostRecord[]): void {
  const seen = new Set<string>();
  for (const { user, resource } of posts) {
    const post = `of ${JSON.stringify(user)} on ${JSON.stringify(resource)}`;
    if (seen.has(post))
      throw new FolkscopeError("BAD_USER_INPUT", `The post ${post} is given twice.`);
    seen.add(post);
  }
}
