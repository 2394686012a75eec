import { memoized } from "../../basics/memoized.ts";
import { pick } from "../../basics/pick.ts";
import { groupPositions, rowCount, type WeightedRows } from "../../basics/rows.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import { topicEntries } from "./learn-topics.ts";
import type { TopicModel } from "./topic-model.ts";

/** By topic: its tags, each with its share of the topic's assignments, P(t | z) without the prior. */
export const tagsOfTopics: (model: TopicModel) => WeightedRows<Float32Array> = memoized(
  ({ tagTopics, topicSizes }: TopicModel) => {
    const tagOfEntry = new Int32Array(tagTopics.values.length);
    for (let tag = 0; tag < rowCount(tagTopics); tag++) {
      tagOfEntry.fill(tag, tagTopics.offsets[tag], tagTopics.offsets[tag + 1]);
    }
    const { offsets, values: entries } = groupPositions(tagTopics.values, topicSizes.length);
    const weights = pick(tagTopics.weights, entries);
    topicSizes.forEach((size, topic) => {
      for (let place = offsets[topic]; place < offsets[topic + 1]; place++) weights[place] /= size;
    });
    return { offsets, values: pick(tagOfEntry, entries), weights };
  },
);

export function tagsOfTopicsBytes({ tags, assignments }: FolksonomyCounts, topics: number): number {
  return 16 * topicEntries(tags, assignments, topics);
}
