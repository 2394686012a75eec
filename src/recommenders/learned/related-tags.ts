import { forEachCompanion } from "../../folksonomy/cooccurrence.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { postsByTag } from "../../folksonomy/posts-by-tag.ts";
import { topTagRows, type TagRows } from "../top-tag-rows.ts";

const RELATED_TAGS = 30;
const OTHER_POSTS = 8;

/** By tag c: the other tags with the highest P(t is in a post | c is in it). */
export function tagsInSamePost(folksonomy: Folksonomy): TagRows {
  return topTagRows(folksonomy, folksonomy.tags.size, RELATED_TAGS, (tag, scores) => {
    const count = folksonomy.tagCounts[tag];
    if (count < 2) return;
    forEachCompanion(folksonomy, tag, (other, both) => scores.add(other, both / (count + 1)));
  });
}

/** By tag c: the tags with the highest P(a user gives a resource t | another user gave it c). */
export function tagsFromOtherUsers(folksonomy: Folksonomy): TagRows {
  const { tags } = folksonomy.posts;
  const posts = postsByTag(folksonomy);
  // Each resource's posts form a ring, so that a few steps from any post meet a fair sample.
  const nextOnResource = new Int32Array(folksonomy.postCount);
  const ringSizes = new Int32Array(folksonomy.postCount);
  for (let resource = 0; resource < folksonomy.resources.size; resource++) {
    folksonomy.postsOfResource(resource).forEach((post, index, ring) => {
      nextOnResource[post] = ring[(index + 1) % ring.length];
      ringSizes[post] = ring.length;
    });
  }
  return topTagRows(folksonomy, folksonomy.tags.size, RELATED_TAGS, (tag, scores) => {
    let cases = 0;
    for (let entry = posts.offsets[tag]; entry < posts.offsets[tag + 1]; entry++) {
      let post = posts.values[entry];
      const others = Math.min(OTHER_POSTS, ringSizes[post] - 1);
      if (others > 0) cases++;
      for (let step = 0; step < others; step++) {
        scores.addToRow(tags, (post = nextOnResource[post]), 1 / others);
      }
    }
    scores.scale(1 / (cases + 2));
  });
}
