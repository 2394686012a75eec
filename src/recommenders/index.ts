export { defineAlgorithm, defineTrainer } from "./algorithm.ts";
export type { Algorithm, Scorer, TagRequest, Trainer } from "./algorithm.ts";
export { answerQuery, type TagAnswer, type TagQuery } from "./answer-query.ts";
export { withImitation } from "./counting/most-popular.ts";
export { historyOf } from "./history.ts";
export { mix } from "./mix.ts";
export { peakBytes, type PeakBytes } from "./peak-bytes.ts";
export { Recommender, type Recommendation, type RecommendOptions } from "./recommender.ts";
export { algorithmNamed, ALGORITHMS } from "./registry.ts";
export type { ScorePart } from "./score-part.ts";
export { resolveSettings, type GivenSettings, type SettingRule } from "./settings.ts";
export { TagScores } from "./tag-scores.ts";
export {
  resourcesForUser,
  similarResources,
  topicsForUser,
  usersForUser,
  type DiscoveryRequest,
} from "./discovery/discover.ts";
export { largestTopics, leadingTags } from "./discovery/topic-lists.ts";
export { learnTopics } from "./topics/learn-topics.ts";
export { DEFAULT_TOPIC_SETTINGS, type TopicModel } from "./topics/topic-model.ts";
