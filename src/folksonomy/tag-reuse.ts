import { bisect } from "../basics/bisect.ts";
import { pick, rowPicker } from "../basics/pick.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { binOf, ReuseTally, type ReuseCurve } from "./reuse-curve.ts";

export interface TagReuse {
  readonly byFrequency: ReuseCurve;
  readonly byRecency: ReuseCurve;
  /** The d of (age + 1)^(−d). */
  readonly decay: number | null;
}

/**
 * How the probability of reusing a tag depends on how often and how lately its user has used it
 * (after Anderson and Schooler 1991). At each post, each of the user's earlier tags is one
 * opportunity. Those between two uses of a tag are tallied together, so the time is nearly linear.
 */
export function tagReuse(folksonomy: Folksonomy): TagReuse {
  folksonomy.requireTimes("Tag reuse");
  const pickRows = rowPicker();
  const [frequency, recency] = [new ReuseTally(), new ReuseTally()];
  const uses = new Int32Array(folksonomy.tags.size);
  const lastUse = new Int32Array(folksonomy.tags.size);

  for (let user = 0; user < folksonomy.users.size; user++) {
    const posts = folksonomy.postsOfUser(user);
    if (posts.length < 2) continue;
    const timeline = new Timeline(pick(folksonomy.posts.time, posts));
    const { offsets, values: tags } = pickRows(folksonomy.posts.tags, posts);
    const tallyUpTo = (index: number, tag: number): void => {
      const count = index - lastUse[tag];
      frequency.addOpportunities(binOf(uses[tag]), count, count * uses[tag]);
      timeline.tallyAges(recency, lastUse[tag], index);
    };
    const vocabulary: number[] = [];
    for (let index = 0; index < posts.length; index++) {
      for (let entry = offsets[index]; entry < offsets[index + 1]; entry++) {
        const tag = tags[entry];
        if (uses[tag] === 0) vocabulary.push(tag);
        else {
          tallyUpTo(index, tag);
          frequency.addReuse(uses[tag]);
          recency.addReuse(timeline.agePlusOne(lastUse[tag], index));
        }
        uses[tag]++;
        lastUse[tag] = index;
      }
    }
    for (const tag of vocabulary) {
      tallyUpTo(posts.length - 1, tag);
      uses[tag] = 0;
    }
  }
  const byRecency = recency.curve();
  const decay = byRecency.powerLaw && -byRecency.powerLaw.slope;
  return { byFrequency: frequency.curve(), byRecency, decay };
}

/** The times of one user's posts, oldest first, counted from the first so that sums stay precise. */
class Timeline {
  private readonly times: number[] = [];
  /** Of the times before each index. */
  private readonly sums: number[] = [0];

  constructor(times: Float64Array) {
    for (let index = 0; index < times.length; index++) {
      this.times.push(times[index] - times[0]);
      this.sums.push(this.sums[index] + this.times[index]);
    }
  }

  agePlusOne(use: number, index: number): number {
    return this.times[index] - this.times[use] + 1;
  }

  /** Tallies the posts after `use` up to `last` by their distance from it, a bin at a time. */
  tallyAges(tally: ReuseTally, use: number, last: number): void {
    const { times, sums } = this;
    for (let start = use + 1; start <= last;) {
      const bin = binOf(this.agePlusOne(use, start));
      const end = bisect(start + 1, last + 1, (post) => binOf(this.agePlusOne(use, post)) === bin);
      const count = end - start;
      tally.addOpportunities(bin, count, sums[end] - sums[start] - count * (times[use] - 1));
      start = end;
    }
  }
}
