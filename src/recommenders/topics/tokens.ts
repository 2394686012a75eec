import { inOrderOfAppearance, type Renumbering } from "../../basics/order-of-appearance.ts";
import { pick } from "../../basics/pick.ts";
import { groupPositions } from "../../basics/rows.ts";
import type { TopicSettings } from "./topic-model.ts";

/** One side of a corpus: the document, or the tag, of each token. */
export interface Side {
  readonly keys: Int32Array;
  readonly keyCount: number;
}

/** Tokens in the order that the sampler visits them. See assembly/gibbs.ts for groups and partners. */
export interface Tokens {
  /** By token: its place in the corpus. */
  readonly positions: Int32Array;
  readonly groupOffsets: Int32Array;
  readonly groupPrior: number;
  readonly partners: Int32Array;
  /** By partner: its number of tokens. */
  readonly partnerLengths: Int32Array;
  readonly partnerPrior: number;
}

/** A token costs as much as its partner has topics, so the side with short rows is the partner. */
export function arrangeTokens(documents: Side, tags: Side, settings: TopicSettings): Tokens {
  const { topics, topicPrior, tagPrior } = settings;
  const byDocument = {
    ...inOrderOfAppearance(documents.keys, documents.keyCount),
    prior: topicPrior,
  };
  const byTag = { ...inOrderOfAppearance(tags.keys, tags.keyCount), prior: tagPrior };
  const [group, partner] =
    costAsPartner(byDocument, topics) <= costAsPartner(byTag, topics)
      ? [byTag, byDocument]
      : [byDocument, byTag];
  const { offsets, values: positions } = groupPositions(group.numbers, group.counts.length);
  return {
    positions,
    groupOffsets: offsets,
    groupPrior: group.prior,
    partners: pick(partner.numbers, positions),
    partnerLengths: partner.counts,
    partnerPrior: partner.prior,
  };
}

function costAsPartner({ counts }: Renumbering, topics: number): number {
  return counts.reduce((cost, length) => cost + length * Math.min(length, topics), 0);
}
