import { derived } from "../../folksonomy/derived.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { retention } from "../cognitive/forgetting.ts";
import type { Links } from "./network.ts";

/** The strengths worked out so far, which all requests of an evaluation share. */
const latest = derived(({ postCount }: Folksonomy) => ({
  time: NaN,
  decay: NaN,
  strengths: new Float64Array(postCount),
}));

/** Each post links its user, resource and tags with strength (age + 1)^(−d), or 0 if it is later. */
export function fadingLinks(folksonomy: Folksonomy, time: number, decay: number): Links {
  folksonomy.requireTimes("The method COGNITIVE");
  const known = latest(folksonomy);
  const { strengths } = known;
  if (known.time !== time || known.decay !== decay) strengths.fill(0);
  Object.assign(known, { time, decay });
  const postedAt = folksonomy.posts.time;
  return {
    hasFanEffect: true,
    strengthOf: (post) =>
      (strengths[post] ||= postedAt[post] > time ? 0 : retention(time - postedAt[post], decay)),
  };
}
