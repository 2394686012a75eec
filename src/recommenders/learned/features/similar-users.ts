import { agreementWith } from "../peers.ts";
import type { FeatureGroup } from "./feature.ts";

/** Collaborative filtering: the resource's tags, by how like the user those who gave them are. */
export const SIMILAR_USERS: FeatureGroup = {
  name: "similarUsers",
  source: "SIMILAR_USERS",
  features: {
    similarTaggers: [
      "The tag's share of the resource's posts, users with similar tags weighing more",
      ({ peers }) => peers.share(({ userSimilarity }) => userSimilarity ** 2, 0.01),
    ],
    mostSimilarTagger: [
      "The most similar user who gave the resource the tag",
      ({ peers }) => peers.max(({ userSimilarity }) => userSimilarity),
    ],
    agreeingTaggers: [
      "The tag's share of the resource's posts, users who have agreed with this one weighing more",
      ({ peers }) => peers.share((peer) => agreementWith(peer) ** 2, 0.02),
    ],
    mostAgreeingTagger: [
      "The most agreeing user who gave the resource the tag",
      ({ peers }) => peers.max(agreementWith),
    ],
    taggersOtherPosts: [
      "How often the resource's taggers used the tag elsewhere at the time",
      ({ candidates, signals }) => candidates.read(signals.peersOtherTags),
    ],
  },
};
