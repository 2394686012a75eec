import { currentMixture } from "../../topics/topic-mixture.ts";
import type { Column } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import type { FeatureGroup } from "./feature.ts";

export const TOPICS: FeatureGroup = {
  name: "topics",
  source: "ACTIVATION",
  features: {
    threeLayers: [
      "THREE_L: the tag's share of the user's posts, those with the resource's topics weighing more",
      ({ folksonomy, own, signals: { topics } }) =>
        topics.isEmpty
          ? 0
          : own.share(({ post }) => {
              const similarity = topics.similarityTo(folksonomy.posts.resource[post]);
              return similarity * similarity * similarity;
            }, 0.05),
    ],
    sharedTopics: ["The chance that the tag and the resource are in the same topic", sharedTopics],
  },
};

/** Σ over topics z of P(z | r) · P(z | t). */
function sharedTopics({
  folksonomy,
  request,
  candidates,
  statistics: { topics: model },
}: Evidence): Column {
  const { topics, shares } = currentMixture(model, folksonomy, request.resource);
  const shareOf = new Float64Array(model.settings.topics);
  topics.forEach((topic, index) => (shareOf[topic] = shares[index]));
  const { offsets, values, weights } = model.tagTopics;
  return candidates.map((tag) => {
    let [shared, all] = [0, 0];
    for (let entry = offsets[tag]; entry < offsets[tag + 1]; entry++) {
      shared += shareOf[values[entry]] * weights[entry];
      all += weights[entry];
    }
    return shared && shared / all;
  });
}
