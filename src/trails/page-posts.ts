import { row } from "../basics/rows.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { postsByTag } from "../folksonomy/posts-by-tag.ts";
import { RESOURCE, RESOURCE_USER, TAG, USER, USER_TAG, type Page } from "./pages.ts";

/** The posts that one page lists. */
export function postsOfPage(folksonomy: Folksonomy, { type, owner, subject }: Page): Int32Array {
  switch (type) {
    case USER:
      return folksonomy.postsOfUser(owner);
    case USER_TAG:
      return folksonomy.postsOfUser(owner).filter((post) => {
        return folksonomy.tagsOf(post).includes(subject);
      });
    case TAG:
      return row(postsByTag(folksonomy), subject);
    case RESOURCE:
      return folksonomy.postsOfResource(subject);
    case RESOURCE_USER:
      return folksonomy.postsOfResource(subject).filter((post) => {
        return folksonomy.posts.user[post] === owner;
      });
    default:
      return new Int32Array(0);
  }
}
