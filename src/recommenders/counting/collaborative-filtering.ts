import { selectBest } from "../../basics/select-best.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { postsWithTag } from "../history.ts";
import { historyReader } from "../user-history.ts";
import { TagScores } from "../tag-scores.ts";
import { UserSimilarity } from "./user-similarity.ts";

/** User-based collaborative filtering (Marinho and Schmidt-Thieme 2008). */
export const CF: Algorithm = defineAlgorithm({
  name: "CF",
  settings: { neighbors: { title: "Neighbours", default: 20, min: 1, max: 1000, isInteger: true } },
  scorer: (folksonomy, { neighbors }) => neighborsTags(folksonomy, neighbors),
  scorerBytes: (counts) => UserSimilarity.bytesFor(counts),
});

/**
 * The most similar others who tagged r each add their similarity to the tags they gave it. If there
 * are no others, the most similar of all users, u included, each add similarity × their MP_U.
 */
function neighborsTags(folksonomy: Folksonomy, count: number): Scorer {
  const { user: authorOf, tags: tagsByPost } = folksonomy.posts;
  const similarity = new UserSimilarity(folksonomy);
  const { cosines } = similarity;
  const readHistory = historyReader(folksonomy);
  const own = new TagScores(folksonomy.tags.size);
  const everyone = Int32Array.from(cosines.keys());
  const nearest = new Int32Array(count);
  const compareTied = (user: number, other: number): number =>
    folksonomy.users.compare(user, other);
  let neighborsPosts: Int32Array;
  let latest: TagScores;

  const nearestOf = (ids: Int32Array): Int32Array => {
    const contest = { ids, size: ids.length, values: cosines, floor: 0, compareTied };
    return nearest.subarray(0, selectBest(contest, nearest));
  };

  function askThoseWhoTagged(posts: Int32Array, scores: TagScores): void {
    const authors = posts.map((post) => authorOf[post]);
    similarity.compare(own, authors);
    const neighbors = new Set(nearestOf(authors));
    neighborsPosts = posts.filter((post) => neighbors.has(authorOf[post]));
    for (const post of neighborsPosts) scores.addToRow(tagsByPost, post, cosines[authorOf[post]]);
  }

  function askEveryone(self: number, scores: TagScores): void {
    similarity.compare(own, everyone);
    // The user's stored vector also counts their later posts, so their history stands in for it.
    cosines[self] = 1;
    for (const user of nearestOf(everyone)) {
      if (user === self) scores.addAll(own, 1 / own.sum());
      else similarity.addShares(user, cosines[user], scores);
    }
  }

  return {
    score(request, scores) {
      latest = scores;
      const { tags, counts } = readHistory(request);
      if (tags.length === 0) return;
      own.clear();
      for (let index = 0; index < tags.length; index++) own.add(tags[index], counts[index]);
      const { user, resource } = request;
      neighborsPosts = folksonomy
        .postsOfResource(resource)
        .filter((post) => authorOf[post] !== user);
      if (neighborsPosts.length > 0) askThoseWhoTagged(neighborsPosts, scores);
      else askEveryone(user, scores);
    },
    explain(_request, tag) {
      const posts = postsWithTag(
        folksonomy,
        neighborsPosts,
        tag,
        (post) => cosines[authorOf[post]],
      );
      return [{ source: "SIMILAR_USERS", value: latest.values[tag], posts }];
    },
  };
}
