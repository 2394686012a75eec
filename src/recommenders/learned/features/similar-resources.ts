import { retention } from "../../cognitive/forgetting.ts";
import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import { HOUR, relative, type FeatureGroup } from "./feature.ts";

/** The tags that the user gave to resources like this one. */
export const SIMILAR_RESOURCES: FeatureGroup = {
  name: "similarResources",
  source: "ACTIVATION",
  features: {
    similarResources: [
      "The tag's share of the user's posts, those on similar resources weighing more",
      ({ pastResources }) =>
        pastResources.share(({ resourceSimilarity }) => resourceSimilarity ** 2, 0.05),
    ],
    closestResources: [
      "That share among the most similar resources",
      ({ pastResources }) =>
        pastResources.share(({ resourceSimilarity: cos }) => (cos * cos * cos) ** 2, 0.001),
    ],
    recentSimilarResources: [
      "That share among similar resources that the user tagged lately",
      ({ pastResources, own }) =>
        pastResources.share(
          ({ resourceSimilarity }, postsAgo) =>
            ((resourceSimilarity + 0.05) ** 2 * retention(own.voters[postsAgo].age + HOUR, 0.5)) /
            Math.sqrt(postsAgo + 1),
        ),
    ],
    sameAudience: [
      "That share among resources that the same people tagged",
      ({ pastResources }) =>
        pastResources.share(({ audienceSimilarity }) => audienceSimilarity ** 2, 0.02),
    ],
    mostSimilarResource: [
      "The most similar resource that the user gave the tag",
      mostSimilarResource,
    ],
    relativeSimilarResource: [
      "That similarity, relative to the best tag's",
      (inputs) => relative(mostSimilarResource(inputs)),
    ],
    matchingPosts: [
      "The tag's share of the user's posts, those whose tags suit the resource weighing more",
      ({ own }) => own.share(({ match }) => match ** 2, 0.05),
    ],
    bestMatchingPost: [
      "The user's post with the tag that suits the resource best",
      ({ own }) => own.max(({ match }) => match),
    ],
    similarPosts: [
      "The tag's uses in the user's posts that are similar in either way, relative to the best",
      ({ candidates, signals }) => relative(candidates.read(signals.similarPosts)),
    ],
    translation: [
      "How often the user used the tag where others used this resource's tags",
      translation,
    ],
    taste: [
      "How often others gave the tag to the user's latest resources",
      ({ candidates, signals }) => candidates.read(signals.taste),
    ],
  },
};

function mostSimilarResource({ pastResources }: FeatureInputs): Column {
  return pastResources.max(({ resourceSimilarity }) => resourceSimilarity);
}

/** Σ over the resource's tags c of MP_R(c) · P(the user gives t | others gave c). */
function translation({
  pastResources,
  signals: { imitation, scratch: timesGiven },
}: FeatureInputs): Column {
  timesGiven.clear();
  for (const { othersTags, shares } of pastResources.voters) {
    for (let index = 0; index < othersTags.length; index++) {
      if (imitation.has(othersTags[index])) timesGiven.add(othersTags[index], shares[index]);
    }
  }
  return pastResources.sum(({ othersTags, shares }) => {
    let weight = 0;
    for (let index = 0; index < othersTags.length; index++) {
      const tag = othersTags[index];
      if (imitation.has(tag))
        weight += (imitation.values[tag] * shares[index]) / (timesGiven.values[tag] + 0.5);
    }
    return weight;
  });
}
