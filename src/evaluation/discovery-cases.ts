import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { selectPosts } from "../folksonomy/select-posts.ts";
import { neighborsOf } from "../recommenders/discovery/baselines.ts";
import {
  resourcesForUser,
  resourcesOf,
  similarResources,
  topicsForUser,
  usersForUser,
  type DiscoveryRequest,
} from "../recommenders/discovery/discover.ts";
import { networkOf, type Scored } from "../recommenders/discovery/network.ts";
import { foldIn } from "../recommenders/topics/topic-mixture.ts";
import type { TopicModel } from "../recommenders/topics/topic-model.ts";

export type DiscoveryTarget = "RESOURCES" | "SIMILAR_RESOURCES" | "USERS" | "TOPICS";

/** One question to ask about each user, and how their later posts answer it. */
export interface DiscoveryCase {
  /** Reads the training posts alone. */
  answer(user: number, request: Omit<DiscoveryRequest, "subject">): Scored[];
  wanted(user: number): number[];
}

/** How many others count as worth following for each user. */
const KINDRED_USERS = 10;

/** `later` holds the posts after the cut, and `topicsOf` learns topics from `training`. */
export function discoveryCase(
  target: DiscoveryTarget,
  training: Folksonomy,
  later: Folksonomy,
  topicsOf: () => TopicModel,
): DiscoveryCase {
  // No method could name a user or resource that is new after the cut.
  const isKnown = (user: number): boolean => training.postsOfUser(user).length > 0;
  const laterResources = (user: number): number[] =>
    [...resourcesOf(later, user)].filter((id) => training.postsOfResource(id).length > 0);

  switch (target) {
    case "RESOURCES":
      return {
        answer: (subject, request) => resourcesForUser(training, { ...request, subject }),
        wanted: laterResources,
      };
    case "SIMILAR_RESOURCES":
      return {
        answer(user, request) {
          const posts = training.postsOfUser(user);
          const subject = training.posts.resource[posts[posts.length - 1]];
          return similarResources(training, { ...request, subject }, resourcesOf(training, user));
        },
        wanted: laterResources,
      };
    case "USERS": {
      const network = networkOf(selectPosts(later, (post) => isKnown(later.posts.user[post])));
      return {
        answer: (subject, request) => usersForUser(training, { ...request, subject }),
        wanted: (user) => neighborsOf(network, user, KINDRED_USERS).map(({ id }) => id),
      };
    }
    case "TOPICS": {
      const model = topicsOf();
      const leadingTopic = (post: number): number[] => {
        const { topics, shares } = foldIn(model, later.tagsOf(post));
        return topics.length === 0 ? [] : [topics[shares.indexOf(Math.max(...shares))]];
      };
      return {
        answer: (subject, request) => topicsForUser(training, { ...request, subject }, model),
        wanted: (user) => [...new Set([...later.postsOfUser(user)].flatMap(leadingTopic))],
      };
    }
  }
}
