import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TagScores } from "../tag-scores.ts";
import { cosine, cosineOfPost } from "./similarity.ts";

const POSTS_AROUND = 12;

/** Another user's post on the requested resource. */
export interface Peer {
  readonly post: number;
  /** That user's posts from just before and after it. */
  readonly around: Int32Array;
  /** The cosine between the tags of those posts and the requesting user's. */
  readonly userSimilarity: number;
  /** The cosine between the post's own tags and the requesting user's. */
  readonly familiarity: number;
  /** The post's tags, and for each the share of the posts around it that have it too. */
  readonly tags: Int32Array;
  readonly habits: readonly number[];
}

export function peerOf(folksonomy: Folksonomy, post: number, profile: TagScores, scratch: TagScores): Peer {
  const posts = folksonomy.postsOfUser(folksonomy.posts.user[post]);
  const place = posts.indexOf(post);
  const around = posts.subarray(Math.max(0, place - POSTS_AROUND), place + POSTS_AROUND + 1);
  scratch.clear();
  for (const other of around) scratch.addToRow(folksonomy.posts.tags, other, 1);
  const tags = folksonomy.tagsOf(post);
  const habits: number[] = [];
  for (const tag of tags) habits.push((scratch.values[tag] - 1) / around.length);
  return {
    post,
    around,
    userSimilarity: cosine(folksonomy, scratch, profile),
    familiarity: cosineOfPost(folksonomy, post, profile),
    tags,
    habits,
  };
}
