import { FolkscopeError } from "../basics/errors.ts";
import { row, rowCount, type Rows } from "../basics/rows.ts";
import { textAt } from "../basics/text-column.ts";
import type { PostColumns, Vocabulary } from "./columns.ts";
import { Names, UNKNOWN } from "./names.ts";
import { indexPosts, sortByTime, type PostIndex, type VocabularySize } from "./post-index.ts";
import { postKey } from "./post-texts.ts";

/** A folksonomy as plain shared arrays, which reach a worker thread without being copied. */
export interface FolksonomyData {
  readonly vocabulary: Vocabulary;
  readonly posts: PostColumns;
  readonly index: PostIndex;
}

/** The few posts that were saved since the index was built. */
type UnindexedPosts = Record<"byUser" | "byResource", ReadonlyMap<number, readonly number[]>>;

/**
 * One version of a data set, which never changes. A user, tag or resource can have a name and no
 * posts: it may be known from a request log, or have posts only outside this subset.
 */
export class Folksonomy {
  readonly data: FolksonomyData;
  readonly users: Names;
  readonly tags: Names;
  readonly resources: Names;
  readonly posts: PostColumns;
  readonly postCount: number;
  /** For each tag: n(t), the number of posts that have it. */
  readonly tagCounts: Int32Array;
  private grouped?: UnindexedPosts;

  constructor(data: FolksonomyData) {
    this.data = data;
    this.users = new Names(data.vocabulary.users);
    this.tags = new Names(data.vocabulary.tags);
    this.resources = new Names(data.vocabulary.resources);
    this.posts = data.posts;
    this.postCount = data.posts.user.length;
    this.tagCounts = data.index.tagCounts;
  }

  static of(vocabulary: Vocabulary, posts: PostColumns): Folksonomy {
    return new Folksonomy({ vocabulary, posts, index: indexPosts(posts, sizeOf(vocabulary)) });
  }

  /** The time of the latest post, or −∞ if no post has one. */
  get latestTime(): number {
    return this.data.index.latestTime;
  }

  tagsOf(post: number): Int32Array {
    return row(this.posts.tags, post);
  }

  /** Oldest first, equal times in the order of import. An unknown user has none. */
  postsOfUser(user: number): Int32Array {
    const posts = lookUp(this.data.index.byUser, this.unindexed.byUser, user);
    const hasUnindexed =
      posts.length > 0 && posts[posts.length - 1] >= this.data.index.indexedPosts;
    return hasUnindexed ? sortByTime(posts, this.posts.time) : posts;
  }

  /** In the order of import. An unknown resource has none. */
  postsOfResource(resource: number): Int32Array {
    return lookUp(this.data.index.byResource, this.unindexed.byResource, resource);
  }

  /** The user's post on the resource, if there is one. */
  postOf(user: number, resource: number): number | undefined {
    return this.postsOfResource(resource).find((post) => this.posts.user[post] === user);
  }

  titleOf(resource: number): string {
    return textAt(this.data.vocabulary.titles, resource);
  }

  descriptionOf(resource: number): string {
    return textAt(this.data.vocabulary.descriptions, resource);
  }

  /** The title and description that this user gave the resource; where they gave none, the resource's. */
  postTextOf(user: number, resource: number): { title: string; description: string } {
    const { keys, titles, descriptions } = this.data.vocabulary.postTexts;
    const own = new Names(keys).idOf(postKey(user, resource));
    return {
      title: (own !== UNKNOWN && textAt(titles, own)) || this.titleOf(resource),
      description: (own !== UNKNOWN && textAt(descriptions, own)) || this.descriptionOf(resource),
    };
  }

  /** Refuses work that would be meaningless without times, such as "BLL" or "Leave last out". */
  requireTimes(work: string): void {
    const { untimedPosts } = this.data.index;
    if (untimedPosts === 0) return;
    throw new FolkscopeError(
      "INSUFFICIENT_DATA",
      `${work} needs the time of each post, but times are missing for ${untimedPosts} of ` +
        `${this.postCount} posts. Import a file that has a time column.`,
    );
  }

  private get unindexed(): UnindexedPosts {
    return (this.grouped ??= {
      byUser: groupFrom(this.data.index.indexedPosts, this.posts.user),
      byResource: groupFrom(this.data.index.indexedPosts, this.posts.resource),
    });
  }
}

const NO_POSTS = new Int32Array(0);

function lookUp(index: Rows, unindexed: UnindexedPosts["byUser"], key: number): Int32Array {
  const indexed = key >= 0 && key < rowCount(index) ? row(index, key) : NO_POSTS;
  const recent = unindexed.get(key);
  if (!recent) return indexed;
  const all = new Int32Array(indexed.length + recent.length);
  all.set(indexed);
  all.set(recent, indexed.length);
  return all;
}

function groupFrom(firstPost: number, keys: Int32Array): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let post = firstPost; post < keys.length; post++) {
    if (!groups.has(keys[post])) groups.set(keys[post], []);
    groups.get(keys[post])!.push(post);
  }
  return groups;
}

export function sizeOf({ users, tags, resources }: Vocabulary): VocabularySize {
  return {
    users: new Names(users).size,
    tags: new Names(tags).size,
    resources: new Names(resources).size,
  };
}
