import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { retention } from "../cognitive/forgetting.ts";
import type { Links } from "./network.ts";

/** Each post links its user, resource and tags with strength (age + 1)^(−d), or 0 if it is later. */
export function fadingLinks(folksonomy: Folksonomy, time: number, decay: number): Links {
  folksonomy.requireTimes("The method COGNITIVE");
  const postedAt = folksonomy.posts.time;
  return {
    hasFanEffect: true,
    strengthOf: (post) => (postedAt[post] > time ? 0 : retention(time - postedAt[post], decay)),
  };
}
