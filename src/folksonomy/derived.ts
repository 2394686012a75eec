import { transpose, type Rows } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";

/** Makes `compute` run once for each source and thread. The result lives as long as its source. */
export function derived<T, Source extends object = Folksonomy>(
  compute: (source: Source) => T,
): (source: Source) => T {
  const results = new WeakMap<Source, T>();
  return (source) => {
    let result = results.get(source);
    if (result === undefined && !results.has(source))
      results.set(source, (result = compute(source)));
    return result as T;
  };
}

/** For each tag, the posts that have it, in the order of import. */
export const postsByTag: (folksonomy: Folksonomy) => Rows = derived((folksonomy) =>
  transpose(folksonomy.posts.tags, folksonomy.tags.size),
);
