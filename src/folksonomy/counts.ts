import type { Vocabulary } from "./columns.ts";
import type { Folksonomy } from "./folksonomy.ts";

/** What the memory of work on a folksonomy depends on. */
export interface FolksonomyCounts {
  /** In a subset, which keeps all ids, these three are upper bounds. */
  readonly users: number;
  readonly resources: number;
  readonly tags: number;
  readonly posts: number;
  readonly assignments: number;
  /** The size of all titles and descriptions. */
  readonly textBytes: number;
}

export function countsOf(folksonomy: Folksonomy): FolksonomyCounts {
  const [posts, assignments] = [folksonomy.postCount, folksonomy.posts.tags.values.length];
  return {
    users: Math.min(folksonomy.users.size, posts),
    resources: Math.min(folksonomy.resources.size, posts),
    tags: Math.min(folksonomy.tags.size, assignments),
    posts,
    assignments,
    textBytes: textBytesOf(folksonomy.data.vocabulary),
  };
}

/**
 * A resource's text is mostly a copy of a post's, so this is the larger of the two sizes, not their
 * sum.
 */
export function textBytesOf(vocabulary: Vocabulary): number {
  const [shown, own] = [vocabulary, vocabulary.postTexts].map(
    ({ titles, descriptions }) => titles.bytes.length + descriptions.bytes.length,
  );
  return Math.max(shown, own);
}
