import { row, rowCount, rowLength } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import { postsByTag } from "../../folksonomy/derived.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { learnContent, type ContentModel } from "../content/content-model.ts";
import { addTagRow, topTagRows, type TagRows } from "../top-tag-rows.ts";

const RELATED_TAGS = 30;
const TAGS_PER_RESOURCE = 15;

/** What takes a pass over all posts to know. It is learnt with the trees, and ages with them. */
export interface TagStatistics {
  /** By tag c: P(t is in a post | c is in it). */
  readonly inSamePost: TagRows;
  /** By tag c: P(a user gives a resource t | another user gave it c). */
  readonly byNextUser: TagRows;
  /** By tag: how many users have used it. */
  readonly users: Int32Array;
  /** By tag: how often it is also in its user's next post. */
  readonly repeats: Int32Array;
  /** By tag: the times of its posts, in ascending order. */
  readonly times: { readonly offsets: Int32Array; readonly values: Float64Array };
  readonly latestTime: number;
  readonly content: ContentModel;
}

export function gatherStatistics(folksonomy: Folksonomy): TagStatistics {
  return {
    inSamePost: inSamePost(folksonomy),
    byNextUser: byNextUser(folksonomy),
    ...countUsersAndRepeats(folksonomy),
    times: timesOfTags(folksonomy),
    latestTime: folksonomy.latestTime,
    content: learnContent(folksonomy),
  };
}

function inSamePost(folksonomy: Folksonomy): TagRows {
  const posts = postsByTag(folksonomy);
  return topTagRows(folksonomy, folksonomy.tags.size, RELATED_TAGS, (tag, scores) => {
    if (rowLength(posts, tag) < 2) return;
    for (const post of row(posts, tag)) scores.addToRow(folksonomy.posts.tags, post, 1);
    scores.add(tag, -rowLength(posts, tag));
    scores.scale(1 / (rowLength(posts, tag) + 1));
  });
}

function byNextUser(folksonomy: Folksonomy): TagRows {
  const { tags, resource: resources } = folksonomy.posts;
  const postCounts = new Int32Array(folksonomy.resources.size);
  for (const resource of resources) postCounts[resource]++;
  const clouds = topTagRows(folksonomy, postCounts.length, TAGS_PER_RESOURCE, (resource, scores) => {
    if (postCounts[resource] < 2) return;
    for (const post of folksonomy.postsOfResource(resource)) scores.addToRow(tags, post, 1);
  });
  const posts = postsByTag(folksonomy);
  return topTagRows(folksonomy, folksonomy.tags.size, RELATED_TAGS, (tag, scores) => {
    let cases = 0;
    for (let entry = posts.offsets[tag]; entry < posts.offsets[tag + 1]; entry++) {
      const post = posts.values[entry];
      const others = postCounts[resources[post]] - 1;
      if (others === 0) continue;
      cases++;
      addTagRow(scores, clouds, resources[post], 1 / others);
      // The cloud counts this post too, wherever its tags are among those that were kept.
      const cloud = row(clouds, resources[post]);
      for (let own = tags.offsets[post]; own < tags.offsets[post + 1]; own++) {
        if (cloud.includes(tags.values[own])) scores.add(tags.values[own], -1 / others);
      }
    }
    scores.scale(1 / (cases + 2));
  });
}

function countUsersAndRepeats(folksonomy: Folksonomy): Pick<TagStatistics, "users" | "repeats"> {
  const { offsets, values: tags } = folksonomy.posts.tags;
  const users = shared(Int32Array, folksonomy.tags.size);
  const repeats = shared(Int32Array, folksonomy.tags.size);
  const lastSeen = new Int32Array(folksonomy.tags.size).fill(-1);
  for (let user = 0, position = 0; user < folksonomy.users.size; user++) {
    const first = position;
    for (const post of folksonomy.postsOfUser(user)) {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        const tag = tags[entry];
        if (lastSeen[tag] < first) users[tag]++;
        else if (lastSeen[tag] === position - 1) repeats[tag]++;
        lastSeen[tag] = position;
      }
      position++;
    }
  }
  return { users, repeats };
}

function timesOfTags(folksonomy: Folksonomy): TagStatistics["times"] {
  const posts = postsByTag(folksonomy);
  const values = shared(Float64Array, posts.values.length);
  posts.values.forEach((post, entry) => (values[entry] = folksonomy.posts.time[post]));
  for (let tag = 0; tag < rowCount(posts); tag++) {
    if (rowLength(posts, tag) > 1) values.subarray(posts.offsets[tag], posts.offsets[tag + 1]).sort();
  }
  return { offsets: posts.offsets, values };
}
