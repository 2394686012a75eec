import { defineAlgorithm, type Algorithm } from "../algorithm.ts";
import { historyOf, postsWithTag } from "../history.ts";
import { TagUses } from "../tag-uses.ts";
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
    const uses = new TagUses(folksonomy);
    const ln = [NaN, 0];
    const lnLn = [NaN, NaN];
    let assignments = 0;

    const timeWeight = (tag: number): number => {
      const N = uses.history.length;
      const f = ln[N + 1 - uses.first[tag]];
      return f * Math.exp(-f * lnLn[N + 1 - uses.last[tag]]);
    };
    const scoreOf = (tag: number): number =>
      (uses.counts.values[tag] / assignments) * timeWeight(tag);

    return {
      score(request, scores) {
        uses.read(historyOf(folksonomy, request));
        for (let n = ln.length; n <= uses.history.length + 1; n++) {
          ln.push(Math.log(n));
          lnLn.push(Math.log(ln[n]));
        }
        assignments = uses.counts.sum();
        const { tags, size } = uses.counts;
        for (let index = 0; index < size; index++) scores.add(tags[index], scoreOf(tags[index]));
      },
      explain(_request, tag) {
        if (!uses.counts.has(tag)) return [];
        const posts = postsWithTag(folksonomy, uses.history, tag, () => 1);
        return [
          { source: "FREQUENCY", value: scoreOf(tag), posts, recencyWeight: timeWeight(tag) },
        ];
      },
    };
  },
});

export const GIRPTM: Algorithm = withImitation("GIRPTM", GIRP);
