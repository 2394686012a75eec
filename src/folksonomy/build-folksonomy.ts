import { sharedCopy } from "../basics/shared-arrays.ts";
import { textColumn } from "../basics/text-column.ts";
import { Folksonomy } from "./folksonomy.ts";
import { intern, Names } from "./names.ts";
import { normalizeTag } from "./normalize-tag.ts";
import { PostBatch } from "./post-batch.ts";

export interface NamedPost {
  readonly user: string;
  readonly resource: string;
  readonly tags: readonly string[];
  /** Seconds since 1970. */
  readonly time?: number;
  readonly title?: string;
  readonly description?: string;
  readonly isPublication?: boolean;
}

/** A folksonomy from posts in memory. Entries with the same user and resource are one post. */
export function buildFolksonomy(posts: Iterable<NamedPost>): Folksonomy {
  const [users, tags, resources] = [1, 2, 3].map(() => new Map<string, number>());
  const [titles, descriptions]: string[][] = [[], []];
  const isPublication: number[] = [];
  const batch = new PostBatch();
  for (const post of posts) {
    const user = intern(users, post.user);
    const resource = intern(resources, post.resource);
    titles[resource] ||= post.title ?? "";
    descriptions[resource] ||= post.description ?? "";
    isPublication[resource] ||= post.isPublication ? 1 : 0;
    for (const tag of post.tags.map(normalizeTag)) {
      if (tag !== "") batch.add(user, resource, intern(tags, tag), post.time ?? NaN);
    }
  }
  const vocabulary = {
    users: Names.of([...users.keys()]).data,
    tags: Names.of([...tags.keys()]).data,
    resources: Names.of([...resources.keys()]).data,
    titles: textColumn(titles),
    descriptions: textColumn(descriptions),
    isPublication: sharedCopy(Uint8Array, isPublication),
  };
  return Folksonomy.of(vocabulary, batch.toColumns(tags.size));
}
