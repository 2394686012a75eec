import { memoized } from "../basics/memoized.ts";
import { transpose, type Rows } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";

/** For each tag, the posts that have it, in the order of import. */
export const postsByTag: (folksonomy: Folksonomy) => Rows = memoized((folksonomy) =>
  transpose(folksonomy.posts.tags, folksonomy.tags.size),
);
