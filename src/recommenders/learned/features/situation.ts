import { rowLength } from "../../../basics/rows.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import { agreementWith } from "../peers.ts";
import { postOverlap } from "../post-overlap.ts";
import { maxOf, meanOf, type FeatureGroup } from "./feature.ts";

/** The same for all candidates. They tell the trees which of the other features to trust. */
export const SITUATION: FeatureGroup = {
  name: "situation",
  source: "MODEL",
  features: {
    userPosts: ["The number of the user's posts", ({ signals }) => signals.historySize],
    userTags: ["The number of the user's different tags", ({ signals }) => signals.frequency.size],
    resourcePosts: [
      "The number of posts on the resource",
      ({ folksonomy, request }) => folksonomy.postsOfResource(request.resource).length,
    ],
    resourceTags: [
      "The number of the resource's different tags",
      ({ signals }) => signals.imitation.size,
    ],
    pause: ["The time since the user's last post", ({ own }) => own.voters.at(0)?.age ?? -1],
    hindsight: [
      "How far the data set reaches past the request",
      ({ folksonomy, request }) => Math.max(0, folksonomy.latestTime - request.time),
    ],
    tagsPerPost: [
      "The mean number of tags in the user's last 10 posts",
      ({ folksonomy, own }) =>
        meanOf(own.voters.slice(0, 10), ({ post }) => rowLength(folksonomy.posts.tags, post)),
    ],
    variety: [
      "The user's different tags for each tag given",
      ({ folksonomy, own, signals }) =>
        signals.latestUses.size /
        own.voters.reduce((sum, { post }) => sum + rowLength(folksonomy.posts.tags, post), 1),
    ],
    novelty: [
      "The share of tags used only once in the user's last 10 posts",
      ({ folksonomy, own, signals }) =>
        meanOf(own.voters.slice(0, 10), ({ post }) =>
          meanOf([...folksonomy.tagsOf(post)], (tag) => +(signals.latestUses.values[tag] === 1)),
        ),
    ],
    steadiness: [
      "How alike the user's last 20 successive posts are",
      (inputs) => steadiness(inputs, 20),
    ],
    recentSteadiness: [
      "How alike the user's last 3 successive posts are",
      (inputs) => steadiness(inputs, 3),
    ],
    conformity: [
      "How often the user's tags agree with other people's, in 50 posts",
      (inputs) => conformity(inputs, 50),
    ],
    recentConformity: [
      "How often they agree, in the last 4 posts",
      (inputs) => conformity(inputs, 4),
    ],
    continuity: [
      "How like the resource is to that of the user's last post",
      ({ pastResources }) => pastResources.voters.at(0)?.resourceSimilarity ?? -1,
    ],
    bestAgreement: [
      "The most that a tagger of the resource has agreed with the user",
      ({ peers }) => maxOf(peers.voters, agreementWith),
    ],
    nearestPost: [
      "How near in time another post on the resource is",
      ({ peers }) => maxOf(peers.voters, ({ lead }) => 1 / (1 + Math.abs(lead))),
    ],
  },
};

function steadiness({ folksonomy, own: { voters } }: FeatureInputs, pairs: number): number {
  return meanOf(voters.slice(1, pairs + 1), ({ post }, later) =>
    postOverlap(folksonomy, post, voters[later].post),
  );
}

function conformity({ pastResources }: FeatureInputs, posts: number): number {
  const shared = pastResources.voters.filter(({ othersTags }) => othersTags.length > 0);
  return meanOf(shared.slice(0, posts), (past) => past.conformity);
}
