import { groupPositions, row } from "../basics/rows.ts";
import type { PostColumns } from "./columns.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { selectPosts } from "./select-posts.ts";

/** A post is named by its user and its resource. */
export type PostKeys = Pick<PostColumns, "user" | "resource">;

/** A copy that holds only the named posts. A named post that does not exist is ignored. */
export function keepPosts(folksonomy: Folksonomy, keys: PostKeys): Folksonomy {
  const userCount = keys.user.reduce((count, user) => Math.max(count, user + 1), 0);
  const keysByUser = groupPositions(keys.user, userCount);
  const lastNamedBy = new Int32Array(folksonomy.resources.size).fill(-1);
  const isKept = new Uint8Array(folksonomy.postCount);
  for (let user = 0; user < userCount; user++) {
    for (const key of row(keysByUser, user)) lastNamedBy[keys.resource[key]] = user;
    for (const post of folksonomy.postsOfUser(user)) {
      if (lastNamedBy[folksonomy.posts.resource[post]] === user) isKept[post] = 1;
    }
  }
  return selectPosts(folksonomy, (post) => isKept[post] === 1);
}
