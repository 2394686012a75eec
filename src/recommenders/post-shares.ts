import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { Scorer, TagRequest } from "./algorithm.ts";
import { postsWithTag } from "./history.ts";
import { totalWeight, type ScoreSource } from "./score-part.ts";

/** share(Σ over the request's posts with t of the post's weight). */
export function postShares(
  folksonomy: Folksonomy,
  source: ScoreSource,
  postsOf: (request: TagRequest) => Int32Array,
  weightOf: (post: number, request: TagRequest) => number = () => 1,
): Scorer {
  let total = 0;
  return {
    score(request, scores) {
      const posts = postsOf(request);
      for (let index = 0; index < posts.length; index++) {
        scores.addToRow(folksonomy.posts.tags, posts[index], weightOf(posts[index], request));
      }
      total = scores.share();
    },
    explain(request, tag) {
      const posts = postsWithTag(folksonomy, postsOf(request), tag, (post) =>
        weightOf(post, request),
      );
      return posts.length > 0 ? [{ source, value: totalWeight(posts) / total, posts }] : [];
    },
  };
}
