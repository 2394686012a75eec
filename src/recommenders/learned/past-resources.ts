import { rowLength } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Peer } from "./peers.ts";
import { postOverlap } from "./post-overlap.ts";
import type { Signals } from "./signals.ts";

const PAST_RESOURCES = 150;
/** Of the other posts on a past resource, how many are searched for peers, and read. */
const [POSTS_SEARCHED, POSTS_READ] = [100, 12];

/** A resource that the user tagged earlier, with the tags that others gave it. */
export interface PastResource {
  readonly post: number;
  /** The tags that others gave its resource, and the share of their posts that has each. */
  readonly othersTags: readonly number[];
  readonly shares: readonly number[];
  /** The cosine between those tags and the theme of the requested resource. */
  readonly resourceSimilarity: number;
  /** The cosine between the sets of other users who tagged the two resources. */
  readonly audienceSimilarity: number;
  /** The share of the post's tags that others gave too. */
  readonly conformity: number;
}

/** For the user's latest posts, in their order. Also counts what the user shares with each peer. */
export function pastResourcesOf(
  folksonomy: Folksonomy,
  peers: readonly Peer[],
  signals: Signals,
): PastResource[] {
  const { user: users, resource: resources, tags } = folksonomy.posts;
  const { scratch, theme, latestPosts } = signals;
  const peersByUser = new Map(peers.map((peer) => [users[peer.post], peer]));

  return [...latestPosts.subarray(0, PAST_RESOURCES)].map((post) => {
    const posts = folksonomy.postsOfResource(resources[post]);
    let others = 0;
    let sharedPeers = 0;
    scratch.clear();
    for (let index = posts.length - 1; index >= 0 && others < POSTS_SEARCHED; index--) {
      const other = posts[index];
      if (other === post) continue;
      if (others++ < POSTS_READ) scratch.addToRow(tags, other, 1);
      const peer = peersByUser.get(users[other]);
      if (!peer) continue;
      sharedPeers++;
      peer.sharedResources++;
      peer.sharedOverlap += postOverlap(folksonomy, post, other);
    }
    const othersTags: number[] = [];
    const shares: number[] = [];
    for (let index = 0; index < scratch.size; index++) {
      othersTags.push(scratch.tags[index]);
      shares.push(scratch.values[scratch.tags[index]] / Math.min(others, POSTS_READ));
    }
    let conforming = 0;
    for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++) {
      if (scratch.has(tags.values[entry])) conforming++;
    }
    return {
      post,
      othersTags,
      shares,
      resourceSimilarity: theme.cosine(scratch),
      audienceSimilarity: sharedPeers && sharedPeers / Math.sqrt(peers.length * others),
      conformity: conforming / rowLength(tags, post),
    };
  });
}
