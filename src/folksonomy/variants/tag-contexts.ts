import { row } from "../../basics/rows.ts";
import { forEachCompanion } from "../cooccurrence.ts";
import type { Folksonomy } from "../folksonomy.ts";
import { postsByTag } from "../posts-by-tag.ts";
import { forEachTagCount } from "../tag-cloud.ts";
import { TagVectors, type Entry } from "./tag-vectors.ts";

/** A tag with fewer posts has no context to speak of, and is compared by spelling alone. */
export const MIN_POSTS_FOR_CONTEXT = 3;
const CONTEXT_TAGS = 100;
/** Of a tag's posts, and of the posts on each of their resources, only so many are read. */
const [SAMPLED_POSTS, SAMPLED_PER_RESOURCE] = [2000, 20];

/** By tag: the tags on its resources, whoever gave them, by how far they stand out there. */
export function contextVectors(folksonomy: Folksonomy): TagVectors {
  const { tagCounts, posts } = folksonomy;
  const assignments = posts.tags.values.length;
  return new TagVectors(tagCounts.length, tagCounts.length, (tag) => {
    if (tagCounts[tag] < MIN_POSTS_FOR_CONTEXT) return [];
    const around: number[] = [];
    for (const post of evenSample(row(postsByTag(folksonomy), tag), SAMPLED_POSTS)) {
      around.push(
        ...evenSample(folksonomy.postsOfResource(posts.resource[post]), SAMPLED_PER_RESOURCE),
      );
    }
    const counts: Entry[] = [];
    let total = 0;
    forEachTagCount(folksonomy, Int32Array.from(around), (other, count) => {
      total += count;
      counts.push({ dimension: other, weight: count });
    });
    return counts
      .map(({ dimension, weight: count }) => ({
        dimension,
        // The root of the count, times the smoothed pointwise mutual information.
        weight:
          Math.sqrt(count) * Math.log1p((count * assignments) / (total * tagCounts[dimension])),
      }))
      .sort((left, right) => right.weight - left.weight)
      .slice(0, CONTEXT_TAGS);
  });
}

/** By tag: its resources, each by the root of how often it has the tag. */
export function resourceVectors(folksonomy: Folksonomy): TagVectors {
  const { tags, resources, posts } = folksonomy;
  return new TagVectors(tags.size, resources.size, (tag) => {
    const counts = new Map<number, number>();
    for (const post of row(postsByTag(folksonomy), tag)) {
      counts.set(posts.resource[post], (counts.get(posts.resource[post]) ?? 0) + 1);
    }
    return Array.from(counts, ([dimension, count]) => ({ dimension, weight: Math.sqrt(count) }));
  });
}

/** By other tag: the posts that have both. */
export function postsInCommon(folksonomy: Folksonomy, tag: number): Map<number, number> {
  const counts = new Map<number, number>();
  forEachCompanion(folksonomy, tag, (other, together) => counts.set(other, together));
  return counts;
}

function evenSample(posts: Int32Array, size: number): Int32Array {
  if (posts.length <= size) return posts;
  return new Int32Array(size).map((_, index) => posts[Math.floor((index * posts.length) / size)]);
}
