import { pick } from "../../basics/pick.ts";
import { ignoreProgress, type Progress } from "../../basics/progress.ts";
import { groupPositions, rowCount, rowLength } from "../../basics/rows.ts";
import type { Rows, WeightedRows } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { GibbsSampler } from "./gibbs-sampler.ts";
import { arrangeTokens, type Side } from "./tokens.ts";
import type { DocumentKind, TopicModel, TopicSettings } from "./topic-model.ts";

/** One state of the chain is noisy, so counts are means over this many, from its second half. */
const SAMPLES = 10;

/** Topics of tags, with all the tag assignments of one resource, or of one user, as a document. */
export function learnTopics(
  folksonomy: Folksonomy,
  documentKind: DocumentKind,
  settings: TopicSettings,
  progress: Progress = ignoreProgress,
): TopicModel {
  const { topics, tagPrior, sweeps, seed } = settings;
  const documents = documentsOfAssignments(folksonomy, documentKind);
  const tags = { keys: folksonomy.posts.tags.values, keyCount: folksonomy.tags.size };
  const vocabularySize = folksonomy.tagCounts.reduce((size, count) => size + Math.sign(count), 0);
  const tokens = arrangeTokens(documents, tags, settings);
  const sampler = new GibbsSampler(tokens, topics, tagPrior * vocabularySize, seed);

  const samples: Uint16Array[] = [];
  const spacing = Math.ceil(sweeps / 2 / SAMPLES);
  for (let left = sweeps - 1; left >= 0; left--) {
    sampler.sweep();
    if (left % spacing === 0 && left < sweeps / 2) samples.push(sampler.topicOf.slice());
    progress(`Learning the topics of ${documentKind}s`, 1 - left / sweeps);
  }

  const tokensBy = ({ keys, keyCount }: Side): Rows =>
    groupPositions(pick(keys, tokens.positions), keyCount);
  const byDocument = tokensBy(documents);
  const documentLengths = shared(Int32Array, documents.keyCount);
  for (let id = 0; id < documents.keyCount; id++) documentLengths[id] = rowLength(byDocument, id);
  const topicSizes = shared(Float64Array, topics);
  for (const sample of samples) for (const topic of sample) topicSizes[topic] += 1 / samples.length;
  return {
    settings,
    documentKind,
    documentTopics: meanCounts(byDocument, samples, topics, (length) => 1 / length),
    documentLengths,
    tagTopics: meanCounts(tokensBy(tags), samples, topics, () => 1),
    topicSizes,
    vocabularySize,
  };
}

/** In a few samples, a token of a short document or a rare tag visits about this many topics. */
const TOPICS_PER_TOKEN = 2;

/** About how many entries the model has for this many documents, or tags. */
export function topicEntries(rows: number, tokens: number, topics: number): number {
  return Math.min(rows * topics, TOPICS_PER_TOKEN * tokens);
}

/** A token has 36 bytes in columns, up to 14 in the sampler and 4 for each sample. */
export function learnTopicsBytes(
  counts: FolksonomyCounts,
  documentKind: DocumentKind,
  { topics }: TopicSettings,
): number {
  const { tags, assignments: tokens, [`${documentKind}s` as const]: documents } = counts;
  const entries = topicEntries(documents, tokens, topics) + topicEntries(tags, tokens, topics);
  return (36 + 14 + 4 * SAMPLES) * tokens + 8 * entries + 32 * (documents + tags) + 48 * topics;
}

function documentsOfAssignments(folksonomy: Folksonomy, kind: DocumentKind): Side {
  const { offsets, values } = folksonomy.posts.tags;
  const keys = new Int32Array(values.length);
  folksonomy.posts[kind].forEach((id, post) => keys.fill(id, offsets[post], offsets[post + 1]));
  return { keys, keyCount: (kind === "user" ? folksonomy.users : folksonomy.resources).size };
}

/** For each row of tokens, how many of them a topic has in the mean over the samples, scaled. */
function meanCounts(
  tokens: Rows,
  samples: readonly Uint16Array[],
  topics: number,
  scaleForLength: (length: number) => number,
): WeightedRows<Float32Array> {
  const offsets = shared(Int32Array, rowCount(tokens) + 1);
  const counts = new Int32Array(topics);
  const seen: number[] = [];
  const inOrder = samples.map((sample) => pick(sample, tokens.values));
  const forEachCount = (visit: (row: number, topic: number, count: number) => void): void => {
    for (let row = 0; row < rowCount(tokens); row++) {
      for (let entry = tokens.offsets[row]; entry < tokens.offsets[row + 1]; entry++) {
        for (const sample of inOrder) {
          const topic = sample[entry];
          if (counts[topic]++ === 0) seen.push(topic);
        }
      }
      for (const topic of seen) {
        visit(row, topic, counts[topic]);
        counts[topic] = 0;
      }
      seen.length = 0;
    }
  };

  forEachCount((row) => offsets[row + 1]++);
  for (let row = 0; row < rowCount(tokens); row++) offsets[row + 1] += offsets[row];
  const values = shared(Int32Array, offsets[rowCount(tokens)]);
  const weights = shared(Float32Array, values.length);
  let entry = 0;
  forEachCount((row, topic, count) => {
    values[entry] = topic;
    weights[entry++] = (count / samples.length) * scaleForLength(rowLength(tokens, row));
  });
  return { offsets, values, weights };
}
