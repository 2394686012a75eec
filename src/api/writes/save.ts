import { FolkscopeError } from "../../basics/errors.ts";
import type { PostRecord, ResourceRecord } from "../../formats/records.ts";
import { changeDataset } from "../../store/change-dataset.ts";
import { savePosts } from "../../store/editing/save-posts.ts";
import { POSTS, type PostRow } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { loadEntity, type Entity } from "../entities/load-entity.ts";
import { requireAtMost } from "../limits/limits.ts";

/** More than this would hold up the event loop, and is an import's job. */
const MAX_ASSIGNMENTS = 50_000;

export async function save(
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
