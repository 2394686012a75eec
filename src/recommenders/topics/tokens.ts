import { groupPositions } from "../../basics/rows.ts";
import type { TopicSettings } from "./topic-model.ts";

/** One side of a corpus: the document, or the tag, of each token. */
export interface Side {
  readonly keys: Int32Array;
  readonly keyCount: number;
}

/** Tokens in the order that the sampler visits them. See `GibbsSampler` for groups and partners. */
export interface Tokens {
  /** By token: its place in the corpus. */
  readonly positions: Int32Array;
  readonly groupOffsets: Int32Array;
  readonly groupPrior: number;
  readonly partners: Int32Array;
  readonly partnerCount: number;
  readonly partnerPrior: number;
}

/** A token costs as much as its partner has topics, so the side with short rows is the partner. */
export function arrangeTokens(documents: Side, tags: Side, settings: TopicSettings): Tokens {
  const byDocument = { ...inOrderOfAppearance(documents), prior: settings.topicPrior };
  const byTag = { ...inOrderOfAppearance(tags), prior: settings.tagPrior };
  const [group, partner] =
    costAsPartner(byDocument, settings.topics) <= costAsPartner(byTag, settings.topics)
      ? [byTag, byDocument]
      : [byDocument, byTag];
  const { offsets, values: positions } = groupPositions(group.keys, group.keyCount);
  return {
    positions,
    groupOffsets: offsets,
    groupPrior: group.prior,
    partners: positions.map((position) => partner.keys[position]),
    partnerCount: partner.keyCount,
    partnerPrior: partner.prior,
  };
}

/** Numbers the keys that occur from 0 up, so that nothing depends on how their ids were given. */
export function inOrderOfAppearance({ keys, keyCount }: Side): Side {
  const numbers = new Int32Array(keyCount).fill(-1);
  let count = 0;
  const renumbered = keys.map((key) =>
    numbers[key] < 0 ? (numbers[key] = count++) : numbers[key],
  );
  return { keys: renumbered, keyCount: count };
}

function costAsPartner({ keys, keyCount }: Side, topics: number): number {
  const lengths = new Int32Array(keyCount);
  for (const key of keys) lengths[key]++;
  return lengths.reduce((cost, length) => cost + length * Math.min(length, topics), 0);
}
