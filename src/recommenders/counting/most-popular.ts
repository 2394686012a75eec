import { memoized } from "../../basics/memoized.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { postsWithTag } from "../history.ts";
import { mix } from "../mix.ts";
import { partOfPosts } from "../score-part.ts";
import { beta } from "../settings.ts";
import { TagScores } from "../tag-scores.ts";
import { topTags } from "../top-tags.ts";
import { historyReader, ownPostsWithTag, type UserHistory } from "../user-history.ts";

/** n(t): the same most popular tags for everyone. */
export const MP: Algorithm = defineAlgorithm({
  name: "MP",
  settings: {},
  scorer: (folksonomy) => ({
    score(_request, scores, depth) {
      for (const tag of tagsByPopularity(folksonomy, depth)) {
        scores.add(tag, folksonomy.tagCounts[tag]);
      }
    },
    explain: (_request, tag) => [{ source: "POPULARITY", value: folksonomy.tagCounts[tag] }],
  }),
});

export const MP_U: Algorithm = defineAlgorithm({
  name: "MP_U",
  settings: {},
  scorer: (folksonomy) => userShares(folksonomy),
});

export const MP_R: Algorithm = defineAlgorithm({
  name: "MP_R",
  settings: {},
  scorer: resourceShares,
});

export const MP_UR: Algorithm = withImitation("MP_UR", MP_U);

/** share(n(t,u)). */
export function userShares(folksonomy: Folksonomy, latest?: number): Scorer {
  const readHistory = historyReader(folksonomy, latest);
  let history: UserHistory;
  return {
    score(request, scores) {
      const { tags, counts, indexes } = (history = readHistory(request));
      for (let index = 0; index < tags.length; index++)
        scores.add(tags[index], counts[index] / indexes.length);
    },
    explain: (_request, tag) =>
      partOfPosts("FREQUENCY", ownPostsWithTag(history, tag), history.indexes.length),
  };
}

/** share(n(t,r)). */
export function resourceShares(folksonomy: Folksonomy): Scorer {
  let posts: Int32Array;
  let total = 0;
  return {
    score({ resource }, scores) {
      posts = folksonomy.postsOfResource(resource);
      scores.addToRows(folksonomy.posts.tags, posts, 1);
      total = scores.share();
    },
    explain: (_request, tag) =>
      partOfPosts(
        "IMITATION",
        postsWithTag(folksonomy, posts, tag, () => 1),
        total,
      ),
  };
}

/** mix(personal, MP_R): the user's own tags together with those that others gave the resource. */
export function withImitation(name: string, personal: Algorithm): Algorithm {
  return {
    ...personal,
    name,
    settings: { beta, ...personal.settings },
    scorer: (folksonomy, settings, models) => {
      const own = personal.scorer(folksonomy, settings, models);
      return mix(folksonomy, settings.beta, own, resourceShares(folksonomy));
    },
  };
}

const longestRanking = memoized(() => ({ depth: 0, tags: new Int32Array(0) }));

/** The `depth` tags with the most posts, or all if there are fewer. */
export function tagsByPopularity(folksonomy: Folksonomy, depth: number): Int32Array {
  const known = longestRanking(folksonomy);
  if (depth > known.depth) {
    const counts = new TagScores(folksonomy.tags.size);
    folksonomy.tagCounts.forEach((count, tag) => counts.add(tag, count));
    const best = new Int32Array(Math.min(depth, counts.size));
    known.tags = best.subarray(0, topTags(folksonomy, counts, best));
    known.depth = depth;
  }
  return known.tags.subarray(0, depth);
}
