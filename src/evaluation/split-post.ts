import { row } from "../basics/rows.ts";
import type { PostColumns, Vocabulary } from "../folksonomy/columns.ts";
import { textAt } from "../basics/text-column.ts";

export interface SplitPost {
  readonly user: string;
  readonly resource: string;
  readonly tags: readonly string[];
  readonly time: number;
}

/** A training or test post by name. */
export function splitPost(
  { users, resources, tags }: Vocabulary,
  posts: PostColumns,
  post: number,
): SplitPost {
  return {
    user: textAt(users.texts, posts.user[post]),
    resource: textAt(resources.texts, posts.resource[post]),
    tags: Array.from(row(posts.tags, post), (tag) => textAt(tags.texts, tag)),
    time: posts.time[post],
  };
}
