import { FolkscopeError } from "../../basics/errors.ts";
import type { TextFields } from "../../formats/records.ts";
import { MAX_TAGS_IN_POST } from "../../formats/storable.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { findPosts, type PostKey } from "./find-posts.ts";
import { savePosts } from "./save-posts.ts";

export interface PostEdit extends PostKey, TextFields {
  readonly addTags: readonly string[];
  readonly removeTags: readonly string[];
}

/** Changes only what the edit names, so it keeps whatever else has been saved. Returns the post's id. */
export async function editPost(
  change: DatasetChange,
  { addTags, removeTags, ...post }: PostEdit,
): Promise<number> {
  const [stored] = await findPosts(change, [post]);
  if (!stored) {
    const message = `${JSON.stringify(post.user)} has no post on ${JSON.stringify(post.resource)}.`;
    throw new FolkscopeError("NOT_FOUND", message);
  }
  const removed = new Set(removeTags);
  const tags = [...new Set([...stored.tags.filter((tag) => !removed.has(tag)), ...addTags])];
  if (tags.length === 0) {
    const message = "This would leave the post with no tag. To delete it, use deletePost.";
    throw new FolkscopeError("CONFLICT", message);
  }
  if (tags.length > Math.max(MAX_TAGS_IN_POST, stored.tags.length)) {
    const message = `This would give the post ${tags.length} tags, and the limit is ${MAX_TAGS_IN_POST}.`;
    throw new FolkscopeError("LIMIT_EXCEEDED", message);
  }
  await savePosts(change, [{ kind: "post", ...post, tags }], []);
  return stored.id;
}
