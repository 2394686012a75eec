import { defineAlgorithm, type Algorithm } from "../algorithm.ts";
import { memoryReader, type Memory } from "../memory.ts";
import { partOfPosts } from "../score-part.ts";

/** 1 / (1 + age of u's last use of t). */
export const MOST_RECENT: Algorithm = defineAlgorithm({
  name: "MOST_RECENT",
  settings: {},
  needsTimes: true,
  scorer(folksonomy) {
    const memoryOf = memoryReader(folksonomy);
    let memory: Memory;
    const recency = (index: number, time: number): number =>
      1 / (1 + (time - memory.times[memory.last[index]]));
    return {
      score(request, scores) {
        const { tags } = (memory = memoryOf(request));
        for (let index = 0; index < tags.length; index++)
          scores.add(tags[index], recency(index, request.time));
      },
      explain({ time }, tag) {
        const index = memory.tags.indexOf(tag);
        const lastUse = { post: memory.posts[memory.last[index]], weight: recency(index, time) };
        return partOfPosts("RECENCY", [lastUse], 1);
      },
    };
  },
});
