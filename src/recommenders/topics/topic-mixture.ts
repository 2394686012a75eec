import { row, rowCount } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { smoothedSize, type TopicMixture, type TopicModel } from "./topic-model.ts";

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
  const { offsets } = folksonomy.posts.tags;
  let length = 0;
  for (const post of posts) length += offsets[post + 1] - offsets[post];
  if (length === model.documentLengths[document]) return trainedMixture(model, document);
  return foldIn(
    model,
    [...posts].flatMap((post) => [...folksonomy.tagsOf(post)]),
  );
}

/**
 * The mixture of a document that training did not see, from its tags with their repeats. Each tag
 * is shared among its topics by the Gibbs conditional with the topics held fixed, using expected
 * counts in place of draws (CVB0, Asuncion et al. 2009). Tags that are new as well say nothing.
 */
export function foldIn(model: TopicModel, tags: Iterable<number>): TopicMixture {
  const { offsets, values: topicOf, weights } = model.tagTopics;
  const repeats = new Map<number, number>();
  for (const tag of tags) {
    if (offsets[tag + 1] > offsets[tag]) repeats.set(tag, (repeats.get(tag) ?? 0) + 1);
  }
  const words = [...repeats].map(([tag, count]) => ({
    start: offsets[tag],
    count,
    shares: new Float64Array(offsets[tag + 1] - offsets[tag]),
  }));

  const expected = new Float64Array(model.settings.topics);
  for (let pass = 0; pass < FOLDING_PASSES; pass++) {
    for (const { start, count, shares } of words) {
      let total = 0;
      for (let index = 0; index < shares.length; index++) {
        const topic = topicOf[start + index];
        const others = Math.max(0, expected[topic] - shares[index]);
        const tagGivenTopic = weights[start + index] / smoothedSize(model, topic);
        expected[topic] -= count * shares[index];
        total += shares[index] = (others + model.settings.topicPrior) * tagGivenTopic;
      }
      for (let index = 0; index < shares.length; index++) {
        expected[topicOf[start + index]] += count * (shares[index] /= total);
      }
    }
  }

  const length = words.reduce((sum, { count }) => sum + count, 0);
  const topics = Int32Array.from(expected.keys()).filter((topic) => expected[topic] > 0);
  return { topics, shares: Float32Array.from(topics, (topic) => expected[topic] / length) };
}

const NO_TOPICS: TopicMixture = { topics: new Int32Array(0), shares: new Float32Array(0) };
