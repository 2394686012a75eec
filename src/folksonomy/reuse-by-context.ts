import { row } from "../basics/rows.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { postsByTag } from "./posts-by-tag.ts";
import { binOf, ReuseTally, type ReuseCurve } from "./reuse-curve.ts";
import { shuffleTies } from "./shuffle-ties.ts";
import { leaveLastOut } from "./splits.ts";

/** A user's latest post, with the tags that they might reuse in it. */
interface Occasion {
  readonly given: Int32Array;
  readonly known: Int32Array;
  /** For each known tag: how often it stands in one post with a tag of the context. */
  readonly together: Float64Array;
}

/**
 * How the probability of reusing a tag depends on its semantic context: the other tags that the
 * resource already had. x is 1 plus, summed over those, the posts that have both. Only each user's
 * latest post is looked at, and those posts are not counted, since a reuse would raise its own x.
 */
export function reuseByContext(folksonomy: Folksonomy): ReuseCurve {
  folksonomy.requireTimes("Tag reuse");
  const { training, source, testPosts } = leaveLastOut(shuffleTies(folksonomy, 1));
  const occasions: Occasion[] = [];
  const byContextTag = new Map<number, Occasion[]>();
  for (const post of testPosts) {
    const earlier = training
      .postsOfResource(source.posts.resource[post])
      .filter((other) => training.posts.time[other] <= source.posts.time[post]);
    if (earlier.length === 0) continue;
    const known = Int32Array.from(tagsIn(training, training.postsOfUser(source.posts.user[post])));
    const occasion = {
      given: source.tagsOf(post),
      known,
      together: new Float64Array(known.length),
    };
    occasions.push(occasion);
    for (const tag of tagsIn(training, earlier)) {
      if (!byContextTag.has(tag)) byContextTag.set(tag, []);
      byContextTag.get(tag)?.push(occasion);
    }
  }

  // Each context tag's companions are counted once, for all the occasions that it belongs to.
  const companions = new Int32Array(training.tags.size);
  const { offsets, values: tags } = training.posts.tags;
  const count = (contextTag: number, step: number): void => {
    for (const post of row(postsByTag(training), contextTag)) {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        if (tags[entry] !== contextTag) companions[tags[entry]] += step;
      }
    }
  };
  for (const [contextTag, cued] of byContextTag) {
    count(contextTag, 1);
    for (const { known, together } of cued) {
      for (let index = 0; index < known.length; index++)
        together[index] += companions[known[index]];
    }
    count(contextTag, -1);
  }

  const tally = new ReuseTally();
  for (const { given, known, together } of occasions) {
    known.forEach((tag, index) => {
      const x = 1 + together[index];
      tally.addOpportunities(binOf(x), 1, x);
      if (given.includes(tag)) tally.addReuse(x);
    });
  }
  return tally.curve();
}

function tagsIn({ posts: { tags } }: Folksonomy, posts: Int32Array): Set<number> {
  const found = new Set<number>();
  for (const post of posts) {
    for (let entry = tags.offsets[post]; entry < tags.offsets[post + 1]; entry++)
      found.add(tags.values[entry]);
  }
  return found;
}
