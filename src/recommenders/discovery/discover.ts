import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { SettingRule } from "../settings.ts";
import { TagScores } from "../tag-scores.ts";
import type { TopicModel } from "../topics/topic-model.ts";
import { cosinesWith, neighborsOf, postCounts } from "./baselines.ts";
import { fadingLinks } from "./fading-links.ts";
import { listOf, networkOf, PLAIN_LINKS, type Network, type Scored } from "./network.ts";
import { bestTopics, largestTopics } from "./topic-lists.ts";

export const DISCOVERY_METHODS = ["COGNITIVE", "NEIGHBORS", "POPULAR"] as const;
export type DiscoveryMethod = (typeof DISCOVERY_METHODS)[number];

export const discoveryDecay: SettingRule = { default: 0.25, min: 0, max: 10 };

/**
 * COGNITIVE is spreading activation (Anderson 1983) with the power law of forgetting: the subject
 * brings its tags to mind, and the strongest of them call up what is linked to them.
 */
export interface DiscoveryRequest {
  /** The user, or for `similarResources` the resource. It may be `UNKNOWN`. */
  readonly subject: number;
  readonly method: DiscoveryMethod;
  /** Seconds since 1970, from which COGNITIVE measures ages. */
  readonly time: number;
  readonly decay: number;
  readonly first: number;
}

const TAGS_IN_MIND = 20;

/** Resources that the user has not posted. */
export function resourcesForUser(folksonomy: Folksonomy, request: DiscoveryRequest): Scored[] {
  const network = networkOf(folksonomy);
  const { subject: user, method, first } = request;
  const scores = {
    COGNITIVE: () => throughTags(network, "user", request, "resource"),
    NEIGHBORS: () => network.spread("user", neighborsOf(network, user), "resource", PLAIN_LINKS),
    POPULAR: () => postCounts.resource(folksonomy),
  }[method]();
  return network.best("resource", scores, first, resourcesOf(folksonomy, user));
}

export function similarResources(
  folksonomy: Folksonomy,
  request: DiscoveryRequest,
  leftOut: ReadonlySet<number> = new Set([request.subject]),
): Scored[] {
  const network = networkOf(folksonomy);
  const scores = {
    COGNITIVE: () => throughTags(network, "resource", request, "resource"),
    NEIGHBORS: () => cosinesWith(network, "resource", request.subject),
    POPULAR: () => postCounts.resource(folksonomy),
  }[request.method]();
  return network.best("resource", scores, request.first, leftOut);
}

/** Other users who are worth following. */
export function usersForUser(folksonomy: Folksonomy, request: DiscoveryRequest): Scored[] {
  const network = networkOf(folksonomy);
  const scores = {
    COGNITIVE: () => throughTagsAndResources(network, request),
    NEIGHBORS: () => cosinesWith(network, "user", request.subject),
    POPULAR: () => postCounts.user(folksonomy),
  }[request.method]();
  return network.best("user", scores, request.first, new Set([request.subject]));
}

/** The topics that the user is likely to post about next, be they old or new to the user. */
export function topicsForUser(
  folksonomy: Folksonomy,
  request: DiscoveryRequest,
  model: TopicModel,
): Scored[] {
  const network = networkOf(folksonomy);
  const { subject: user, method, time, decay, first } = request;
  if (method === "POPULAR") return largestTopics(model, first);
  const self = { id: user, score: 1 };
  const tags =
    method === "COGNITIVE"
      ? network.spread("user", [self], "tag", fadingLinks(folksonomy, time, decay))
      : network.spread("user", [self, ...neighborsOf(network, user)], "tag", PLAIN_LINKS);
  return bestTopics(model, listOf(tags), first);
}

export function resourcesOf(folksonomy: Folksonomy, user: number): Set<number> {
  return new Set(folksonomy.postsOfUser(user).map((post) => folksonomy.posts.resource[post]));
}

function throughTags(
  network: Network,
  from: "user" | "resource",
  { subject, time, decay }: DiscoveryRequest,
  to: "user" | "resource",
): TagScores {
  const links = fadingLinks(network.folksonomy, time, decay);
  const tags = network.spread(from, [{ id: subject, score: 1 }], "tag", links);
  const scores = network.spread("tag", network.best("tag", tags, TAGS_IN_MIND), to, links);
  scores.share();
  return scores;
}

/** Half of a user's score comes by way of shared tags, and half by way of shared resources. */
function throughTagsAndResources(network: Network, request: DiscoveryRequest): TagScores {
  const { subject, time, decay } = request;
  const links = fadingLinks(network.folksonomy, time, decay);
  const scores = new TagScores(network.folksonomy.users.size);
  const addOthers = (users: TagScores): void => {
    if (users.has(subject)) users.values[subject] = 0;
    users.share();
    scores.addAll(users, 0.5);
  };
  addOthers(throughTags(network, "user", request, "user"));
  const resources = network.spread("user", [{ id: subject, score: 1 }], "resource", links);
  addOthers(network.spread("resource", listOf(resources), "user", links));
  return scores;
}
