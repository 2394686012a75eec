import { row, rowCount, rowLength } from "../../basics/rows.ts";
import { DotProducts, dotWithRow } from "../cosines.ts";
import type { PageVectors } from "../page-vectors.ts";
import type { Monomial } from "./polynomial.ts";

/**
 * For each source: the sum over all targets of a similarity that is squared, or negated once or twice. A few frequent tags make up
 * most of the pairs of states that share a tag, so those tags are summed in bulk, not pair by pair.
 */
export function nonlinearSums(
  vectors: PageVectors,
  { similarityPower, among }: Monomial,
): Float64Array {
  if (similarityPower === 2) return sumsOfSquares(vectors);
  const similar = similarStateCounts(vectors);
  return among === "similar" ? similar : similar.map((count) => similar.length - count);
}

/** The size of the union of the states of a state's tags, as a set of bits. */
function similarStateCounts({ byState, byTag, idf }: PageVectors): Float64Array {
  const { offsets, values: states } = byTag;
  const union = new Int32Array(Math.ceil(rowCount(byState) / 32));
  const addStates = (bits: Int32Array, tag: number): Int32Array => {
    for (let entry = offsets[tag], end = offsets[tag + 1]; entry < end; entry++) {
      bits[states[entry] >> 5] |= 1 << states[entry];
    }
    return bits;
  };
  const bitsOfFrequentTags = new Map<number, Int32Array>();
  return new Float64Array(rowCount(byState)).map((_, state) => {
    union.fill(0);
    for (const tag of row(byState, state)) {
      if (idf[tag] === 0) continue;
      if (rowLength(byTag, tag) < union.length) {
        addStates(union, tag);
        continue;
      }
      const bits = bitsOfFrequentTags.get(tag) ?? addStates(new Int32Array(union.length), tag);
      bitsOfFrequentTags.set(tag, bits);
      for (let word = 0; word < union.length; word++) union[word] |= bits[word];
    }
    return countBits(union);
  });
}

/** In pairs, then in fours, then in bytes (Warren, Hacker's Delight, section 5-1). */
function countBits(words: Int32Array): number {
  let count = 0;
  for (let word = 0; word < words.length; word++) {
    const pairs = (words[word] - ((words[word] >>> 1) & 0x55555555)) | 0;
    const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    count += Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

/**
 * Write a cosine as f + r, its terms for frequent and for rare tags. Then Σ_j (f + r)² is
 * Σ_j f · (f + 2r), which takes two passes over the states of each frequent tag, plus Σ_j r².
 */
function sumsOfSquares(vectors: PageVectors): Float64Array {
  const { byState, byTag, idf } = vectors;
  // A tag is frequent if those passes take fewer steps than its pairs of states would.
  const isFrequent = new Uint8Array(idf.length).map((_, tag) => {
    const steps = row(byTag, tag).reduce((sum, state) => sum + 2 * rowLength(byState, state), 0);
    return Number(steps < rowLength(byTag, tag) ** 2);
  });
  const sums = new Float64Array(rowCount(byState));
  isFrequent.forEach((flag, tag) => flag && addFrequentTag(sums, vectors, tag, isFrequent));
  addRareTags(sums, vectors, isFrequent);
  return sums;
}

/** r is symmetric, so each state is paired only with itself and the states after it. */
function addRareTags(sums: Float64Array, vectors: PageVectors, isFrequent: Uint8Array): void {
  const { offsets, values: tags, weights } = vectors.byState;
  const earlierStates = new Int32Array(isFrequent.length);
  const rare = new DotProducts(vectors);
  for (let state = 0; state < sums.length; state++) {
    for (let entry = offsets[state]; entry < offsets[state + 1]; entry++) {
      const tag = tags[entry];
      if (isFrequent[tag] === 0) rare.add(tag, weights[entry], earlierStates[tag]++);
    }
    const { reached, byState: r } = rare;
    let sum = 0;
    for (let index = 0; index < reached.length; index++) {
      const other = reached[index];
      const square = r[other] * r[other];
      sum += square;
      if (other !== state) sums[other] += square;
    }
    sums[state] += sum;
    rare.clear();
  }
}

/** For each state i with the tag t: v_it · Σ_j v_jt · (f + 2r), where Σ_j v_jt · v_j serves every i. */
function addFrequentTag(
  sums: Float64Array,
  { byState, byTag }: PageVectors,
  tag: number,
  isFrequent: Uint8Array,
): void {
  const { offsets, values: tags, weights } = byState;
  const total = new Float64Array(isFrequent.length);
  for (let use = byTag.offsets[tag]; use < byTag.offsets[tag + 1]; use++) {
    const target = byTag.values[use];
    for (let entry = offsets[target]; entry < offsets[target + 1]; entry++) {
      total[tags[entry]] += byTag.weights[use] * weights[entry] * (2 - isFrequent[tags[entry]]);
    }
  }
  for (let use = byTag.offsets[tag]; use < byTag.offsets[tag + 1]; use++) {
    sums[byTag.values[use]] += byTag.weights[use] * dotWithRow(total, byState, byTag.values[use]);
  }
}
