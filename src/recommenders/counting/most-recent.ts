import { defineAlgorithm, type Algorithm } from "../algorithm.ts";
import { historyOf } from "../history.ts";
import { TagUses } from "../tag-uses.ts";

/** 1 / (1 + age of u's last use of t). */
export const MOST_RECENT: Algorithm = defineAlgorithm({
  name: "MOST_RECENT",
  settings: {},
  needsTimes: true,
  scorer(folksonomy) {
    const uses = new TagUses(folksonomy);
    const recency = (tag: number, time: number): number => 1 / (1 + uses.age(tag, time));
    return {
      score(request, scores) {
        uses.read(historyOf(folksonomy, request));
        const { tags, size } = uses.counts;
        for (let index = 0; index < size; index++) {
          scores.add(tags[index], recency(tags[index], request.time));
        }
      },
      explain({ time }, tag) {
        const weight = recency(tag, time);
        return [
          { source: "RECENCY", value: weight, posts: [{ post: uses.lastPost(tag), weight }] },
        ];
      },
    };
  },
});
