import { Numbering } from "../basics/off-heap/numbering.ts";
import { Numbers } from "../basics/off-heap/numbers.ts";
import { Texts } from "../basics/off-heap/texts.ts";
import { shared } from "../basics/shared-arrays.ts";
import { textColumnOf } from "../basics/text-column.ts";
import { Folksonomy } from "./folksonomy.ts";
import { Names } from "./names.ts";
import { normalizeName } from "./normalize-name.ts";
import { normalizeTag } from "./normalize-tag.ts";
import { PostBatch } from "./post-batch.ts";
import { postKey } from "./post-texts.ts";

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

/**
 * A folksonomy from posts in memory, named as on import. Entries with the same user and resource
 * are one post.
 */
export function buildFolksonomy(posts: Iterable<NamedPost>): Folksonomy {
  const [users, tags, resources] = [new Numbering(), new Numbering(), new Numbering()];
  const [titles, descriptions, publications] = [new Texts(), new Texts(), new Numbers()];
  const [withText, ownTitles, ownDescriptions] = [new Numbering(), new Texts(), new Texts()];
  const batch = new PostBatch();
  for (const post of posts) {
    const user = users.add(normalizeName(post.user));
    const resource = resources.add(normalizeName(post.resource));
    keepFirst(titles, resource, post.title);
    keepFirst(descriptions, resource, post.description);
    if (post.title || post.description) {
      const own = withText.add(postKey(user, resource));
      keepFirst(ownTitles, own, post.title);
      keepFirst(ownDescriptions, own, post.description);
    }
    if (post.isPublication) publications.set(resource, 1);
    for (const tag of post.tags.map(normalizeTag)) {
      if (tag !== "") batch.add(user, resource, tags.add(tag), post.time ?? NaN);
    }
  }
  const isPublication = shared(Uint8Array, resources.size);
  for (let id = 0; id < resources.size; id++) isPublication[id] = publications.at(id);
  const vocabulary = {
    users: Names.ofNumbering(users).data,
    tags: Names.ofNumbering(tags).data,
    resources: Names.ofNumbering(resources).data,
    titles: textColumnOf(resources.size, (id) => titles.at(id)),
    descriptions: textColumnOf(resources.size, (id) => descriptions.at(id)),
    isPublication,
    postTexts: {
      keys: Names.ofNumbering(withText).data,
      titles: textColumnOf(withText.size, (id) => ownTitles.at(id)),
      descriptions: textColumnOf(withText.size, (id) => ownDescriptions.at(id)),
    },
  };
  return Folksonomy.of(vocabulary, batch.toColumns(tags.size));
}

function keepFirst(texts: Texts, id: number, text: string | undefined): void {
  if (text && texts.holds(id, "")) texts.set(id, text);
}
