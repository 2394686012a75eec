import { row } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { postsByTag } from "./posts-by-tag.ts";
import { forEachTagCount, type OnTagCount } from "./tag-cloud.ts";

/**
 * Visits each tag that shares a post with this one, with n(a, b): the number of those posts. The
 * tag itself is not visited.
 */
export function forEachCompanion(folksonomy: Folksonomy, tag: number, visit: OnTagCount): void {
  forEachTagCount(folksonomy, row(postsByTag(folksonomy), tag), (other, together) => {
    if (other !== tag) visit(other, together);
  });
}
