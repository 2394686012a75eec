import { defineAlgorithm, type Algorithm } from "../algorithm.ts";
import { historyReader, ownPostsWithTag, type UserHistory } from "../user-history.ts";
import { partOfPosts } from "../score-part.ts";
import { withImitation } from "./most-popular.ts";

/**
 * Frequency weighted by how long ago, in posts, a tag was first and last used (Zhang, Tang and Zhang
 * 2012): MP_U(t) · f · l^(−f), with f = ln(N + 1 − first post with t) and l likewise for the last.
 */
export const GIRP: Algorithm = defineAlgorithm({
  name: "GIRP",
  settings: {},
  needsTimes: true,
  scorer(folksonomy) {
    // Logarithms of whole numbers, looked up rather than taken for each tag.
    const ln = [NaN, 0];
    const lnLn = [NaN, NaN];
    const readHistory = historyReader(folksonomy);
    let history: UserHistory;

    function timeWeight(index: number): number {
      const N = history.posts.length;
      const f = ln[N + 1 - history.first[index]];
      return f * Math.exp(-f * lnLn[N + 1 - history.last[index]]);
    }

    return {
      score(request, scores) {
        const { posts, tags, counts, indexes } = (history = readHistory(request));
        for (let n = ln.length; n <= posts.length + 1; n++) {
          ln.push(Math.log(n));
          lnLn.push(Math.log(ln[n]));
        }
        for (let index = 0; index < tags.length; index++) {
          scores.add(tags[index], (counts[index] / indexes.length) * timeWeight(index));
        }
      },
      explain(_request, tag) {
        const index = history.tags.indexOf(tag);
        if (index < 0) return [];
        return partOfPosts(
          "FREQUENCY",
          ownPostsWithTag(history, tag),
          history.indexes.length,
          timeWeight(index),
        );
      },
    };
  },
});

export const GIRPTM: Algorithm = withImitation("GIRPTM", GIRP);
