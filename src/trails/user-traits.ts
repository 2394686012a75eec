import { shared } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { TagScores } from "../recommenders/tag-scores.ts";
import { NONE } from "./pages.ts";
import type { TrailSettings } from "./settings.ts";
import type { Trails } from "./trails.ts";
import { isUser } from "./visitor-ids.ts";

/** A measure of how users tag, and their order by it. */
export interface TaggingMeasure {
  /** Indexed by user; NaN for one with no posts. */
  readonly values: Float64Array;
  /** For each user: their place from the lowest value on, or `NONE`. */
  readonly ranks: Int32Array;
  readonly rankedUsers: number;
}

/** The measures by which the paper divides visitors into subsets (FolkTrails, section 6.2). */
export interface UserTraits {
  /** Distinct tags / resources (Körner et al. 2010). */
  readonly tagResourceRatio: TaggingMeasure;
  /** The entropy of the user's tag counts, in bits (Niebler et al. 2013). */
  readonly tagEntropy: TaggingMeasure;
  /** For each user: the days from their first transition to their last; NaN if none has a time. */
  readonly usageDays: Float64Array;
}

export function userTraits(folksonomy: Folksonomy, trails: Trails): UserTraits {
  const userCount = folksonomy.users.size;
  const ratios = shared(Float64Array, userCount).fill(NaN);
  const entropies = shared(Float64Array, userCount).fill(NaN);
  const tags = new TagScores(folksonomy.tags.size);
  for (let user = 0; user < userCount; user++) {
    const posts = folksonomy.postsOfUser(user);
    if (posts.length === 0) continue;
    tags.clear();
    tags.addToRows(folksonomy.posts.tags, posts, 1);
    tags.share();
    ratios[user] = tags.size / posts.length;
    entropies[user] = tags.tags
      .subarray(0, tags.size)
      .reduce((bits, tag) => bits - tags.values[tag] * Math.log2(tags.values[tag]), 0);
  }
  return {
    tagResourceRatio: rank(folksonomy, ratios),
    tagEntropy: rank(folksonomy, entropies),
    usageDays: usageDays(folksonomy, trails),
  };
}

/** The tagger classes: the lower or the upper end of the users by a measure. */
export const TAGGER_CLASSES = {
  CATEGORIZERS: ["tagResourceRatio", "lower"],
  DESCRIBERS: ["tagResourceRatio", "upper"],
  SPECIALISTS: ["tagEntropy", "lower"],
  GENERALISTS: ["tagEntropy", "upper"],
} as const;

export type TaggerClass = keyof typeof TAGGER_CLASSES;
export type UserClass = "SHORT_TERM" | "LONG_TERM" | TaggerClass;

export const USER_CLASSES = [
  "SHORT_TERM",
  "LONG_TERM",
  ...Object.keys(TAGGER_CLASSES),
] as UserClass[];

export function isInClass(
  traits: UserTraits,
  { longTermDays, classShare }: TrailSettings,
  user: number,
  name: UserClass,
): boolean {
  if (name === "SHORT_TERM") return traits.usageDays[user] < longTermDays;
  if (name === "LONG_TERM") return traits.usageDays[user] >= longTermDays;
  const [measure, end] = TAGGER_CLASSES[name];
  return extremeOf(traits[measure], user, classShare) === end;
}

/** Whether a user is among the given share of users with the lowest or the highest values. */
function extremeOf(
  { ranks, rankedUsers }: TaggingMeasure,
  user: number,
  share: number,
): "lower" | "upper" | undefined {
  // The product can fall just short of a whole number, as 0.29 · 100 does.
  const classSize = Math.floor(share * rankedUsers + 1e-9);
  if (ranks[user] === NONE) return undefined;
  if (ranks[user] < classSize) return "lower";
  return ranks[user] >= rankedUsers - classSize ? "upper" : undefined;
}

/** Values equal to 9 decimals are ordered by the user's name. */
function rank({ users }: Folksonomy, values: Float64Array): TaggingMeasure {
  const rounded = values.map((value) => Math.round(value * 1e9));
  const order = [...values.keys()]
    .filter((user) => !Number.isNaN(values[user]))
    .sort((left, right) => rounded[left] - rounded[right] || users.compare(left, right));
  const ranks = shared(Int32Array, values.length).fill(NONE);
  order.forEach((user, place) => (ranks[user] = place));
  return { values, ranks, rankedUsers: order.length };
}

function usageDays(folksonomy: Folksonomy, { transitions }: Trails): Float64Array {
  const userCount = folksonomy.users.size;
  const first = new Float64Array(userCount).fill(Infinity);
  const last = new Float64Array(userCount).fill(-Infinity);
  transitions.visitor.forEach((user, transition) => {
    const time = transitions.time[transition];
    if (!isUser(folksonomy, user) || Number.isNaN(time)) return;
    first[user] = Math.min(first[user], time);
    last[user] = Math.max(last[user], time);
  });
  const days = shared(Float64Array, userCount);
  days.set(first.map((start, user) => (start === Infinity ? NaN : (last[user] - start) / 86_400)));
  return days;
}
