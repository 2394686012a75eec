import { transpose, type Rows } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";

/** Makes `compute` run once for each folksonomy and thread; the result lives as long as it does. */
export function derived<T>(compute: (folksonomy: Folksonomy) => T): (folksonomy: Folksonomy) => T {
  const results = new WeakMap<Folksonomy, T>();
  return (folksonomy) => {
    if (!results.has(folksonomy)) results.set(folksonomy, compute(folksonomy));
    return results.get(folksonomy) as T;
  };
}

/** For each tag, the posts that have it, in the order of import. */
export const postsByTag: (folksonomy: Folksonomy) => Rows = derived((folksonomy) =>
  transpose(folksonomy.posts.tags, folksonomy.tags.size),
);
