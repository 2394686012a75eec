import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagRequest } from "../algorithm.ts";
import type { Signals } from "./signals.ts";

const PEERS = 40;
const POSTS_AROUND = 12;

/** Another user's post on the requested resource. */
export interface Peer {
  readonly post: number;
  /** Its time minus the request's. */
  readonly lead: number;
  /** The cosine between the tags of that user's posts around it and the requesting user's tags. */
  readonly userSimilarity: number;
  /** The cosine between its own tags and the requesting user's. */
  readonly familiarity: number;
  readonly tags: Int32Array;
  /** For each of its tags, the share of the posts around it that have it too. */
  readonly habits: readonly number[];
  /** Counted by `pastResourcesOf`: resources that both users tagged, and the sum of their overlaps. */
  sharedResources: number;
  sharedOverlap: number;
}

/** The posts on the resource that are nearest in time. Also fills `signals.peersOtherTags`. */
export function peersOf(folksonomy: Folksonomy, request: TagRequest, signals: Signals): Peer[] {
  const { user: users, time, tags } = folksonomy.posts;
  const { scratch, userProfile, peersOtherTags } = signals;
  const distance = (post: number): number => Math.abs(time[post] - request.time);
  const nearest = [...folksonomy.postsOfResource(request.resource)]
    .filter((post) => users[post] !== request.user)
    .sort((left, right) => distance(left) - distance(right))
    .slice(0, PEERS);

  return nearest.map((post) => {
    const posts = folksonomy.postsOfUser(users[post]);
    const place = posts.indexOf(post);
    const around = posts.subarray(Math.max(0, place - POSTS_AROUND), place + POSTS_AROUND + 1);
    scratch.clear();
    scratch.addToRows(tags, around, 1);
    const userSimilarity = userProfile.cosine(scratch);
    scratch.addToRow(tags, post, -1);
    peersOtherTags.addAll(scratch, 1 / around.length / nearest.length);
    const own = folksonomy.tagsOf(post);
    return {
      post,
      lead: time[post] - request.time,
      userSimilarity,
      familiarity: userProfile.cosineOfRow(tags, post),
      tags: own,
      habits: [...own].map((tag) => scratch.values[tag] / around.length),
      sharedResources: 0,
      sharedOverlap: 0,
    };
  });
}

/** How alike the two users tag the same resources, from 0 to 1. */
export function agreementWith({ sharedOverlap, sharedResources }: Peer): number {
  return sharedOverlap / (sharedResources + 1);
}
