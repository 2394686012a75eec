import { bisect } from "../basics/bisect.ts";
import { pick, rowPicker } from "../basics/pick.ts";
import type { Interval } from "../basics/resampling.ts";
import type { Folksonomy } from "./folksonomy.ts";
import { binOf, BINS, ReuseTally, type ReuseCurve } from "./reuse-curve.ts";
import { hashOfName } from "./shuffle-ties.ts";

export interface TagReuse {
  readonly byFrequency: ReuseCurve;
  readonly byRecency: ReuseCurve;
  /** The d of (age + 1)^(−d). */
  readonly decay: number | null;
  /** At a level of 95 %. */
  readonly decayInterval: Interval | null;
  /** Whether the interval comes from resampling users or tags. */
  readonly resampled: "users" | "tags";
}

/** Posts within about a minute are one burst, such as an import, and tell nothing about forgetting. */
const BURST_SECONDS = 64;
/** The share of gaps between posts that may be shorter than the clock's tick, as stray times are. */
const STRAY_GAPS = 0.01;
/** Users are resampled in this many groups, so that the interval's cost does not grow with the data. */
const GROUPS = 256;
/** Resampling fewer users gives too narrow an interval, and one user gives none. */
const MIN_RESAMPLED_USERS = 20;

/**
 * How the probability of reusing a tag depends on how often and how lately its user has used it
 * (after Anderson and Schooler 1991). At each post, each of the user's earlier tags is one
 * opportunity. Those between two uses of a tag are tallied together, so the time is nearly linear.
 */
export function tagReuse(folksonomy: Folksonomy): TagReuse {
  folksonomy.requireTimes("Tag reuse");
  const pickRows = rowPicker();
  const [frequency, recency] = [new ReuseTally(), new ReuseTally(GROUPS)];
  const { activeUsers, tick } = surveyGaps(folksonomy);
  const resampled = activeUsers >= MIN_RESAMPLED_USERS ? "users" : "tags";
  const uses = new Int32Array(folksonomy.tags.size);
  const lastUse = new Int32Array(folksonomy.tags.size);

  for (let user = 0; user < folksonomy.users.size; user++) {
    const posts = folksonomy.postsOfUser(user);
    if (posts.length < 2) continue;
    const timeline = new Timeline(pick(folksonomy.posts.time, posts));
    const { offsets, values: tags } = pickRows(folksonomy.posts.tags, posts);
    const groupOfUser = hashOfName(folksonomy.users, user, 0) % GROUPS;
    const groupOf = (tag: number): number =>
      resampled === "users" ? groupOfUser : hashOfName(folksonomy.tags, tag, 0) % GROUPS;
    const tallyUpTo = (index: number, tag: number): void => {
      const count = index - lastUse[tag];
      frequency.addOpportunities(binOf(uses[tag]), count, count * uses[tag]);
      timeline.tallyAges(recency, lastUse[tag], index, groupOf(tag));
    };
    const vocabulary: number[] = [];
    for (let index = 0; index < posts.length; index++) {
      for (let entry = offsets[index]; entry < offsets[index + 1]; entry++) {
        const tag = tags[entry];
        if (uses[tag] === 0) vocabulary.push(tag);
        else {
          tallyUpTo(index, tag);
          frequency.addReuse(uses[tag]);
          recency.addReuse(timeline.agePlusOne(lastUse[tag], index), groupOf(tag));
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
  const byRecency = recency.curve(Math.max(BURST_SECONDS, tick));
  const slopes = recency.slopeInterval(byRecency.fittedFrom);
  return {
    byFrequency: frequency.curve(),
    byRecency,
    decay: byRecency.powerLaw && -byRecency.powerLaw.slope,
    decayInterval: slopes && { low: -slopes.high, high: -slopes.low },
    resampled,
  };
}

/**
 * Counts the users with more than one post, and finds the tick of the data's clock: the start of the
 * bin in which the gaps between a user's posts begin. It is about a month if times are whole months.
 */
function surveyGaps(folksonomy: Folksonomy): { activeUsers: number; tick: number } {
  const { time } = folksonomy.posts;
  const gaps = new Float64Array(BINS);
  let activeUsers = 0;
  for (let user = 0; user < folksonomy.users.size; user++) {
    const posts = folksonomy.postsOfUser(user);
    if (posts.length > 1) activeUsers++;
    for (let index = 1; index < posts.length; index++) {
      const gap = time[posts[index]] - time[posts[index - 1]];
      if (gap > 0) gaps[binOf(gap + 1)]++;
    }
  }
  let strays = STRAY_GAPS * gaps.reduce((sum, count) => sum + count);
  return { activeUsers, tick: 2 ** gaps.findIndex((count) => (strays -= count) <= 0) };
}

/** The times of one user's posts, oldest first, counted from the first so that sums stay precise. */
class Timeline {
  private readonly times: number[] = [];
  /** For each index, the sum of the times before it. */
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
  tallyAges(tally: ReuseTally, use: number, last: number, group: number): void {
    const { times, sums } = this;
    for (let start = use + 1; start <= last;) {
      const bin = binOf(this.agePlusOne(use, start));
      const end = bisect(start + 1, last + 1, (post) => binOf(this.agePlusOne(use, post)) === bin);
      const count = end - start;
      tally.addOpportunities(bin, count, sums[end] - sums[start] - count * (times[use] - 1), group);
      start = end;
    }
  }
}
