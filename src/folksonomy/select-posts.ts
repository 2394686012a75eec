import { shared } from "../basics/shared-arrays.ts";
import type { PostColumns } from "./columns.ts";
import { Folksonomy } from "./folksonomy.ts";

/**
 * A copy that holds only the chosen posts, so that whoever gets it cannot read the others. Users,
 * tags and resources keep their ids; posts are numbered anew. Assignments made at or after
 * `assignedBefore` are left out, and so is a post that this leaves with no tag.
 */
export function selectPosts(
  folksonomy: Folksonomy,
  isKept: (post: number) => boolean,
  assignedBefore: number = Infinity,
): Folksonomy {
  const { tags, assignedAt } = folksonomy.posts;
  const kept = new Uint8Array(assignedAt.length);
  for (let post = 0; post < folksonomy.postCount; post++) {
    if (!isKept(post)) continue;
    for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++) {
      if (!(assignedAt[entry] >= assignedBefore)) kept[entry] = 1;
    }
  }
  return selectAssignments(folksonomy, kept);
}

/** A copy that holds only the assignments that are marked with 1. */
export function selectAssignments(folksonomy: Folksonomy, kept: Uint8Array): Folksonomy {
  const { posts: from, postCount } = folksonomy;
  const { offsets, values: tags } = from.tags;
  let [posts, assignments] = [0, 0];
  for (let post = 0; post < postCount; post++) {
    const before = assignments;
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) assignments += kept[entry];
    if (assignments > before) posts++;
  }

  const to = emptyPostColumns(posts, assignments);
  for (let post = 0, copy = 0, assignment = 0; post < postCount; post++) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
      if (kept[entry] === 0) continue;
      to.tags.values[assignment] = tags[entry];
      to.assignedAt[assignment++] = from.assignedAt[entry];
    }
    if (assignment === to.tags.offsets[copy]) continue;
    to.user[copy] = from.user[post];
    to.resource[copy] = from.resource[post];
    to.time[copy] = from.time[post];
    to.tags.offsets[++copy] = assignment;
  }
  return Folksonomy.of(folksonomy.data.vocabulary, to);
}

export function emptyPostColumns(posts: number, assignments: number): PostColumns {
  return {
    user: shared(Int32Array, posts),
    resource: shared(Int32Array, posts),
    time: shared(Float64Array, posts),
    tags: { offsets: shared(Int32Array, posts + 1), values: shared(Int32Array, assignments) },
    assignedAt: shared(Float64Array, assignments),
  };
}
