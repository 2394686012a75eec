import { defineAlgorithm, type Algorithm } from "../algorithm.ts";
import { historyReader, type UserHistory } from "../user-history.ts";
import { partOfPosts } from "../score-part.ts";

/** 1 / (1 + age of u's last use of t). */
export const MOST_RECENT: Algorithm = defineAlgorithm({
  name: "MOST_RECENT",
  settings: {},
  needsTimes: true,
  scorer(folksonomy) {
    const readHistory = historyReader(folksonomy);
    let history: UserHistory;
    const recency = (index: number, time: number): number =>
      1 / (1 + (time - history.times[history.last[index]]));
    return {
      score(request, scores) {
        const { tags } = (history = readHistory(request));
        for (let index = 0; index < tags.length; index++)
          scores.add(tags[index], recency(index, request.time));
      },
      explain({ time }, tag) {
        const index = history.tags.indexOf(tag);
        const lastUse = { post: history.posts[history.last[index]], weight: recency(index, time) };
        return partOfPosts("RECENCY", [lastUse], 1);
      },
    };
  },
});
