import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";
import { cosine, overlap } from "./similarity.ts";

const POSTS_PER_CLOUD = 12;

/** One of the user's earlier posts, beside what others made of the same resource. */
export interface Precedent {
  readonly post: number;
  /** The tags that others gave its resource, and the share of their posts that has each. */
  readonly offered: readonly number[];
  readonly shares: readonly number[];
  /** The cosine between those tags and the ones that others gave the requested resource. */
  readonly resourceSimilarity: number;
  /** The cosine between the sets of other users who tagged the two resources. */
  readonly audienceSimilarity: number;
  /** The share of the post's tags that others gave its resource as well. */
  readonly conformity: number;
}

/** How another user's posts compare with the user's own, on the resources that both have tagged. */
export interface Agreement {
  resources: number;
  /** The sum of the Jaccard coefficients of the two posts' tags. */
  overlap: number;
}

/** Also adds to the `agreements`, which hold an entry for each tagger of the requested resource. */
export function precedentOf(
  folksonomy: Folksonomy,
  post: number,
  cloud: TagScores,
  agreements: ReadonlyMap<number, Agreement>,
  scratch: TagScores,
): Precedent {
  const { user: users, resource: resources, tags } = folksonomy.posts;
  const posts = folksonomy.postsOfResource(resources[post]);
  let [counted, sharedTaggers] = [0, 0];
  scratch.clear();
  for (let index = posts.length - 1; index >= 0; index--) {
    const other = posts[index];
    if (other === post) continue;
    if (counted < POSTS_PER_CLOUD) {
      scratch.addToRow(tags, other, 1);
      counted++;
    }
    const agreement = agreements.get(users[other]);
    if (!agreement) continue;
    sharedTaggers++;
    agreement.resources++;
    agreement.overlap += overlap(tags, post, other);
  }
  const [offered, shares]: number[][] = [[], []];
  for (let index = 0; index < scratch.size; index++) {
    offered.push(scratch.tags[index]);
    shares.push(scratch.values[scratch.tags[index]] / counted);
  }
  let conforming = 0;
  for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++) {
    if (scratch.has(tags.values[entry])) conforming++;
  }
  return {
    post,
    offered,
    shares,
    resourceSimilarity: cosine(folksonomy, scratch, cloud),
    audienceSimilarity: sharedTaggers && sharedTaggers / Math.sqrt(agreements.size * (posts.length - 1)),
    conformity: conforming / (tags.offsets[post + 1] - tags.offsets[post]),
  };
}
