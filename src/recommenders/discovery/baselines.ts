import { memoized } from "../../basics/memoized.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { TagScores } from "../tag-scores.ts";
import { listOf, PLAIN_LINKS, type Network, type Scored } from "./network.ts";

type Kind = "user" | "resource";

/** The number of posts of each user, and of each resource. */
export const postCounts: Record<Kind, (folksonomy: Folksonomy) => TagScores> = {
  user: memoized((folksonomy: Folksonomy) => count(folksonomy.posts.user, folksonomy.users.size)),
  resource: memoized((folksonomy: Folksonomy) =>
    count(folksonomy.posts.resource, folksonomy.resources.size),
  ),
};

function count(ids: Int32Array, idCount: number): TagScores {
  const counts = new TagScores(idCount);
  for (const id of ids) counts.add(id, 1);
  return counts;
}

/** Cosines of a user's set of resources with those of all users, or the other way round. */
export function cosinesWith(network: Network, kind: Kind, id: number): TagScores {
  const other = kind === "user" ? "resource" : "user";
  const own = listOf(network.spread(kind, [{ id, score: 1 }], other, PLAIN_LINKS));
  const cosines = network.spread(other, own, kind, PLAIN_LINKS);
  const sizes = postCounts[kind](network.folksonomy).values;
  for (const peer of cosines.tags.subarray(0, cosines.size)) {
    cosines.values[peer] /= Math.sqrt(own.length * sizes[peer]);
  }
  return cosines;
}

/** The other users whose resources are most like the user's. */
export function neighborsOf(network: Network, user: number, count: number = 20): Scored[] {
  return network.best("user", cosinesWith(network, "user", user), count, new Set([user]));
}
