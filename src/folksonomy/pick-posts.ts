import { pick } from "../basics/pick.ts";
import { rowLength } from "../basics/rows.ts";
import type { PostColumns } from "./columns.ts";
import { emptyPostColumns } from "./select-posts.ts";

/** A copy of these posts, in this order. */
export function pickPosts(from: PostColumns, posts: Int32Array): PostColumns {
  const assignments = posts.reduce((sum, post) => sum + rowLength(from.tags, post), 0);
  const to = emptyPostColumns(posts.length, assignments);
  pick(from.user, posts, to.user);
  pick(from.resource, posts, to.resource);
  pick(from.time, posts, to.time);
  const { offsets, values: tags } = from.tags;
  for (let copy = 0, assignment = 0; copy < posts.length; copy++) {
    for (let entry = offsets[posts[copy]]; entry < offsets[posts[copy] + 1]; entry++) {
      to.tags.values[assignment] = tags[entry];
      to.assignedAt[assignment++] = from.assignedAt[entry];
    }
    to.tags.offsets[copy + 1] = assignment;
  }
  return to;
}
