import { appended } from "../basics/shared-arrays.ts";
import type { PostColumns, Vocabulary } from "./columns.ts";
import { Folksonomy, sizeOf } from "./folksonomy.ts";
import { countPostsFrom } from "./post-index.ts";
import { emptyPostColumns, selectPosts } from "./select-posts.ts";

/** Posts saved since the index was built are looked up beside it, up to this many. */
const MAX_UNINDEXED_POSTS = 512;

export interface SavedPost {
  readonly user: number;
  readonly resource: number;
  readonly time: number;
  readonly tags: readonly number[];
  readonly assignedAt: readonly number[];
}

export interface Revision {
  /** The old vocabulary, with any new names after it. */
  readonly vocabulary: Vocabulary;
  /** Applied first, so that a post that was deleted and saved again moves to the end. */
  readonly deleted: readonly { user: number; resource: number }[];
  /** In the order of import. Each replaces its user's post on its resource, if there is one. */
  readonly saved: readonly SavedPost[];
}

/**
 * The next version of a folksonomy. New posts go into the room behind its columns, which both
 * versions then share; only an edit or a deletion copies them.
 */
export function revise(previous: Folksonomy, { vocabulary, deleted, saved }: Revision): Folksonomy {
  const gone = new Set(deleted.map(({ user, resource }) => previous.postOf(user, resource)));
  gone.delete(undefined);
  const kept = gone.size > 0 ? selectPosts(previous, (post) => !gone.has(post)) : previous;

  const edits = new Map<number, SavedPost>();
  const added: SavedPost[] = [];
  for (const post of saved) {
    const replaced = kept.postOf(post.user, post.resource);
    if (replaced === undefined) added.push(post);
    else edits.set(replaced, post);
  }
  const posts = withAdded(edits.size > 0 ? withEdits(kept.posts, edits) : kept.posts, added);

  const { index } = kept.data;
  if (edits.size > 0 || posts.user.length - index.indexedPosts > MAX_UNINDEXED_POSTS) {
    return Folksonomy.of(vocabulary, posts);
  }
  const counted = countPostsFrom(kept.postCount, posts, index, sizeOf(vocabulary));
  return new Folksonomy({ vocabulary, posts, index: counted });
}

/** Whether `revise` only has to append. That takes the same short time however large the data set is. */
export function onlyAppends(previous: Folksonomy, { deleted, saved }: Revision): boolean {
  const unindexed = previous.postCount + saved.length - previous.data.index.indexedPosts;
  return (
    unindexed <= MAX_UNINDEXED_POSTS &&
    [...deleted, ...saved].every(
      ({ user, resource }) => previous.postOf(user, resource) === undefined,
    )
  );
}

function withAdded(posts: PostColumns, added: readonly SavedPost[]): PostColumns {
  let end = posts.tags.values.length;
  return {
    user: appended(
      posts.user,
      added.map(({ user }) => user),
    ),
    resource: appended(
      posts.resource,
      added.map(({ resource }) => resource),
    ),
    time: appended(
      posts.time,
      added.map(({ time }) => time),
    ),
    tags: {
      offsets: appended(
        posts.tags.offsets,
        added.map(({ tags }) => (end += tags.length)),
      ),
      values: appended(
        posts.tags.values,
        added.flatMap(({ tags }) => tags),
      ),
    },
    assignedAt: appended(
      posts.assignedAt,
      added.flatMap(({ assignedAt }) => assignedAt),
    ),
  };
}

function withEdits(from: PostColumns, edits: ReadonlyMap<number, SavedPost>): PostColumns {
  const { offsets, values } = from.tags;
  let assignments = values.length;
  for (const [post, { tags }] of edits)
    assignments += tags.length - (offsets[post + 1] - offsets[post]);
  const to = emptyPostColumns(from.user.length, assignments);
  to.time.set(from.time);

  let [next, end] = [0, 0];
  const copyUpTo = (limit: number): void => {
    const shift = end - offsets[next];
    to.tags.values.set(values.subarray(offsets[next], offsets[limit]), end);
    to.assignedAt.set(from.assignedAt.subarray(offsets[next], offsets[limit]), end);
    for (; next < limit; next++) to.tags.offsets[next + 1] = offsets[next + 1] + shift;
    end = offsets[limit] + shift;
  };
  for (const [post, edit] of [...edits].sort(([left], [right]) => left - right)) {
    copyUpTo(post);
    to.time[post] = edit.time;
    to.tags.values.set(edit.tags, end);
    to.assignedAt.set(edit.assignedAt, end);
    to.tags.offsets[++next] = end += edit.tags.length;
  }
  copyUpTo(from.user.length);
  return { ...to, user: from.user, resource: from.resource };
}
