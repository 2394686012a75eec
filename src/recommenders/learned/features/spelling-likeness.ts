import type { TagScores } from "../../tag-scores.ts";
import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";

const GRAM_BYTES = 4;
const HASH_BITS = 12;

const weights = new Float64Array(1 << HASH_BITS);

/**
 * For each candidate, the mean over its runs of four bytes of the root of the scores of the other
 * candidates that have the run. It links "library" to "libraries" and to "library2.0".
 */
export function spellingLikeness(
  { folksonomy, candidates }: FeatureInputs,
  scores: TagScores,
): Column {
  const { offsets, bytes } = folksonomy.tags.data.texts;
  const grams = candidates.tags.map((tag) => {
    const hashes: number[] = [];
    for (let index = offsets[tag], gram = 0; index < offsets[tag + 1]; index++) {
      gram = (gram << 8) | bytes[index];
      // A name's first three bytes count as a run, so that a shared beginning counts for more.
      if (index - offsets[tag] >= GRAM_BYTES - 2)
        hashes.push(Math.imul(gram, 0x9e3779b1) >>> (32 - HASH_BITS));
    }
    return hashes;
  });
  weights.fill(0);
  candidates.tags.forEach((tag, index) => {
    for (const gram of grams[index]) weights[gram] += scores.values[tag];
  });
  return candidates.map((tag, index) => {
    let sum = 0;
    for (const gram of grams[index]) sum += Math.sqrt(weights[gram] - scores.values[tag]);
    return sum && sum / grams[index].length;
  });
}
