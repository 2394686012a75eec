import { defineTrainer, type Trainer } from "../algorithm.ts";
import { seed, type SettingRules } from "../settings.ts";
import { learnTopics, learnTopicsBytes } from "./learn-topics.ts";
import { DEFAULT_TOPIC_SETTINGS } from "./topic-model.ts";
import type { DocumentKind, TopicModel, TopicSettings } from "./topic-model.ts";

type TopicTrainer = Trainer<keyof TopicSettings, TopicModel>;

export const resourceTopics: TopicTrainer = topicTrainer("resource");
export const userTopics: TopicTrainer = topicTrainer("user");

function topicTrainer(documentKind: DocumentKind): TopicTrainer {
  return defineTrainer({
    kind: `${documentKind}-topics`,
    settings: topicRules(DEFAULT_TOPIC_SETTINGS),
    train: (folksonomy, values, progress) =>
      learnTopics(folksonomy, documentKind, values, progress),
    peakBytes: (counts, values) => learnTopicsBytes(counts, documentKind, values),
  });
}

export function topicRules(defaults: TopicSettings): SettingRules<keyof TopicSettings> {
  return {
    topics: { title: "Topics", default: defaults.topics, min: 1, max: 10_000, isInteger: true },
    topicPrior: { title: "Topic prior", default: defaults.topicPrior, min: 1e-6, max: 100 },
    tagPrior: { title: "Tag prior", default: defaults.tagPrior, min: 1e-6, max: 100 },
    sweeps: { title: "Sweeps", default: defaults.sweeps, min: 1, max: 10_000, isInteger: true },
    seed,
  };
}
