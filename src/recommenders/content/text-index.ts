import { rowCount, rowLength, type WeightedRows } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import { Names, UNKNOWN, type NamesData } from "../../folksonomy/names.ts";
import type { Corpus } from "./corpus.ts";
import { termsOf, type Words } from "./terms.ts";

/** The tagged texts as TF-IDF vectors of length 1, by term. */
export interface TextIndex {
  readonly terms: NamesData;
  readonly textCount: number;
  /** By term: the texts that have it, with its weight in each. */
  readonly textsByTerm: WeightedRows<Float32Array>;
}

/** One term of a text's vector. */
export interface WeightedTerm {
  readonly term: string;
  /** `UNKNOWN` if no text of the corpus has it. */
  readonly id: number;
  readonly weight: number;
}

/** The index of the chosen texts, and their vectors by text. */
export function indexTexts(
  { terms, termCounts }: Corpus,
  isChosen: (text: number) => boolean,
): { index: TextIndex; vectors: WeightedRows<Float32Array> } {
  const { offsets, values: ids, weights: counts } = termCounts;
  const starts = shared(Int32Array, new Names(terms).size + 1);
  let textCount = 0;
  for (let text = 0; text < rowCount(termCounts); text++) {
    if (!isChosen(text)) continue;
    textCount++;
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) starts[ids[entry] + 1]++;
  }
  const rarities = Float32Array.from(starts.subarray(1), (texts) => rarity(texts, textCount));
  for (let id = 1; id < starts.length; id++) starts[id] += starts[id - 1];

  const size = starts[starts.length - 1];
  const textsByTerm = {
    offsets: starts,
    values: shared(Int32Array, size),
    weights: shared(Float32Array, size),
  };
  const weights = new Float32Array(ids.length);
  const next = starts.slice();
  for (let text = 0; text < rowCount(termCounts); text++) {
    if (!isChosen(text)) continue;
    let squares = 0;
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) {
      weights[entry] = Math.sqrt(counts[entry]) * rarities[ids[entry]];
      squares += weights[entry] * weights[entry];
    }
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) {
      textsByTerm.values[next[ids[entry]]] = text;
      textsByTerm.weights[next[ids[entry]]++] = weights[entry] /= Math.sqrt(squares);
    }
  }
  return { index: { terms, textCount, textsByTerm }, vectors: { offsets, values: ids, weights } };
}

/** The vector of a text that need not be in the index. */
export function vectorOf(index: TextIndex, words: Words): WeightedTerm[] {
  const names = new Names(index.terms);
  let squares = 0;
  const vector = Array.from(termsOf(words), ([term, count]) => {
    const id = names.idOf(term);
    const weight = Math.sqrt(count) * rarity(textsWithTerm(index, id), index.textCount);
    squares += weight * weight;
    return { term, id, weight };
  });
  for (const term of vector) term.weight /= Math.sqrt(squares);
  return vector;
}

export function textsWithTerm({ textsByTerm }: TextIndex, id: number): number {
  return id === UNKNOWN ? 0 : rowLength(textsByTerm, id);
}

/** The root of the inverse document frequency, which did better on validation than the whole. */
function rarity(textsWithTerm: number, texts: number): number {
  return Math.sqrt(Math.log(1 + (texts + 1) / (textsWithTerm + 1)));
}
