import { row, rowCount } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { TopicMixture, TopicModel } from "./topic-model.ts";

const FOLDING_PASSES = 10;

/** The mixture that training gave a document; empty if it had no posts then. */
export function trainedMixture({ documentTopics }: TopicModel, document: number): TopicMixture {
  if (document < 0 || document >= rowCount(documentTopics)) return NO_TOPICS;
  const { offsets, weights } = documentTopics;
  return {
    topics: row(documentTopics, document),
    shares: weights.subarray(offsets[document], offsets[document + 1]),
  };
}

/** A resource's or user's mixture today: as trained, or folded in if it has changed since. */
export function currentMixture(
  model: TopicModel,
  folksonomy: Folksonomy,
  document: number,
): TopicMixture {
  const posts =
    model.documentKind === "user"
      ? folksonomy.postsOfUser(document)
      : folksonomy.postsOfResource(document);
  const { offsets, values } = folksonomy.posts.tags;
  let length = 0;
  for (const post of posts) length += offsets[post + 1] - offsets[post];
  if (length === model.documentLengths[document]) return trainedMixture(model, document);
  const tags = new Int32Array(length);
  let filled = 0;
  for (const post of posts) {
    for (let entry = offsets[post]; entry < offsets[post + 1]; entry++)
      tags[filled++] = values[entry];
  }
  return foldIn(model, tags);
}

/**
 * The mixture of a document that training did not see, from its tags with their repeats. Each tag
 * is shared among its topics by the Gibbs conditional with the topics held fixed, using expected
 * counts in place of draws (CVB0, Asuncion et al. 2009). Tags that are new as well say nothing.
 */
export function foldIn(model: TopicModel, tags: Iterable<number>): TopicMixture {
  const { repeats, ends, topicOf, tagGivenTopic } = termsOf(model, tags);
  const { topicPrior } = model.settings;
  const expected = new Float64Array(model.settings.topics);
  const shares = new Float64Array(topicOf.length);
  for (let pass = 0; pass < FOLDING_PASSES; pass++) {
    for (let tag = 0, start = 0; tag < repeats.length; start = ends[tag++]) {
      const end = ends[tag];
      const count = repeats[tag];
      let total = 0;
      for (let term = start; term < end; term++) {
        const others = expected[topicOf[term]] - shares[term];
        expected[topicOf[term]] -= count * shares[term];
        total += shares[term] = (others + topicPrior) * tagGivenTopic[term];
      }
      const scale = 1 / total;
      for (let term = start; term < end; term++) {
        expected[topicOf[term]] += count * (shares[term] *= scale);
      }
    }
  }

  const length = repeats.reduce((sum, count) => sum + count, 0);
  const topics: number[] = [];
  expected.forEach((count, topic) => count > 0 && topics.push(topic));
  return {
    topics: new Int32Array(topics),
    shares: new Float32Array(topics.map((topic) => expected[topic] / length)),
  };
}

/** The document's distinct tags, each with one term for each of its topics. */
interface Terms {
  /** By tag: how often it occurs, and where its terms end. */
  readonly repeats: readonly number[];
  readonly ends: readonly number[];
  /** By term. */
  readonly topicOf: Int32Array;
  readonly tagGivenTopic: Float64Array;
}

function termsOf(model: TopicModel, tags: Iterable<number>): Terms {
  const { offsets, values: topics, weights } = model.tagTopics;
  const smoothing = model.settings.tagPrior * model.vocabularySize;
  const repeats = new Map<number, number>();
  for (const tag of tags) {
    if (offsets[tag + 1] > offsets[tag]) repeats.set(tag, (repeats.get(tag) ?? 0) + 1);
  }
  let size = 0;
  const ends = [...repeats.keys()].map((tag) => (size += offsets[tag + 1] - offsets[tag]));
  const [topicOf, tagGivenTopic] = [new Int32Array(size), new Float64Array(size)];
  let term = 0;
  for (const tag of repeats.keys()) {
    for (let entry = offsets[tag]; entry < offsets[tag + 1]; entry++) {
      topicOf[term] = topics[entry];
      tagGivenTopic[term++] = weights[entry] / (model.topicSizes[topics[entry]] + smoothing);
    }
  }
  return { repeats: [...repeats.values()], ends, topicOf, tagGivenTopic };
}

const NO_TOPICS: TopicMixture = { topics: new Int32Array(0), shares: new Float32Array(0) };
