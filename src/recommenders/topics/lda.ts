import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer } from "../algorithm.ts";
import { mix } from "../mix.ts";
import { beta } from "../settings.ts";
import { tagsOfTopics, tagsOfTopicsBytes } from "./tags-of-topics.ts";
import { currentMixture } from "./topic-mixture.ts";
import { DEFAULT_TOPIC_SETTINGS, type TopicMixture, type TopicModel } from "./topic-model.ts";
import { resourceTopics, topicRules, userTopics } from "./topic-trainers.ts";

/** Here the topics have to give back the tags, which takes a longer chain than comparing resources. */
const SHARP_TOPICS = { ...DEFAULT_TOPIC_SETTINGS, topicPrior: 0.01, tagPrior: 0.003, sweeps: 600 };

/** mix(P(t | u), P(t | r)), each through its own topics (Krestel, Fankhauser and Nejdl 2009). */
export const LDA: Algorithm = defineAlgorithm({
  name: "LDA",
  settings: { beta, ...topicRules(SHARP_TOPICS) },
  trainers: { users: userTopics, resources: resourceTopics },
  scorer: (folksonomy, { beta }, { users, resources }) =>
    mix(folksonomy, beta, throughTopics(folksonomy, users), throughTopics(folksonomy, resources)),
  scorerBytes: (counts, { topics }) => 2 * tagsOfTopicsBytes(counts, topics),
});

/** P(t | d) = Σ P(t | z) · P(z | d), where d is the request's user or resource. */
function throughTopics(folksonomy: Folksonomy, model: TopicModel): Scorer {
  const { offsets, values: tags, weights: tagGivenTopic } = tagsOfTopics(model);
  let mixture: TopicMixture;
  const forEachTerm = (visit: (tag: number, term: number) => void): void =>
    mixture.topics.forEach((topic, index) => {
      const share = mixture.shares[index];
      for (let entry = offsets[topic], end = offsets[topic + 1]; entry < end; entry++) {
        visit(tags[entry], tagGivenTopic[entry] * share);
      }
    });

  return {
    score(request, scores) {
      mixture = currentMixture(model, folksonomy, request[model.documentKind]);
      forEachTerm((tag, term) => scores.add(tag, term));
    },
    explain(_request, explained) {
      let value = 0;
      forEachTerm((tag, term) => (value += tag === explained ? term : 0));
      return [{ source: model.documentKind === "user" ? "USER" : "RESOURCE", value }];
    },
  };
}
