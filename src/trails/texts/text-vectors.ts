import { rowCount, type WeightedRows } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { PageAttribute } from "../page-attributes.ts";
import { unitVectors, type PageVectors } from "../page-vectors.ts";
import type { Pages } from "../pages.ts";
import { WordCounter } from "./word-counter.ts";

/** A word in a greater share of the texts tells them apart no better than "the" does. */
const MAX_TEXT_SHARE = 0.8;

/** 1 + ln count, for the usual counts. */
const DAMPED = new Float64Array(256).map((_, count) => 1 + Math.log(count));

/**
 * The texts of `pages`, which are the `chosen` among all. A word's weight is
 * (1 + ln count) · (1 + ln((1 + n) / (1 + df))), where n and df count all the attribute's texts.
 * A page's several values are one text.
 */
export function textVectors(
  attribute: PageAttribute,
  pages: Pages,
  chosen: Int32Array,
): PageVectors {
  const { words, texts, wordCount } = countWords(attribute);
  const df = new Int32Array(wordCount);
  for (let entry = 0; entry < words.values.length; entry++) df[words.values[entry]]++;
  const idf = shared(Float64Array, wordCount);
  for (let word = 0; word < wordCount; word++) {
    if (df[word] <= MAX_TEXT_SHARE * texts) idf[word] = 1 + Math.log((1 + texts) / (1 + df[word]));
  }

  const offsets = shared(Int32Array, chosen.length + 1);
  const values = shared(Int32Array, words.values.length);
  const weights = shared(Float64Array, words.values.length);
  let length = 0;
  for (let index = 0; index < chosen.length; offsets[++index] = length) {
    const end = words.offsets[chosen[index] + 1];
    for (let entry = words.offsets[chosen[index]]; entry < end; entry++) {
      if (idf[words.values[entry]] === 0) continue;
      const count = words.weights[entry];
      values[length] = words.values[entry];
      weights[length++] = count < DAMPED.length ? DAMPED[count] : 1 + Math.log(count);
    }
  }
  const rows = {
    offsets,
    values: values.subarray(0, length),
    weights: weights.subarray(0, length),
  };
  return unitVectors(pages, rows, idf);
}

function countWords(attribute: PageAttribute): {
  /** Indexed by page. */
  words: WeightedRows<Int32Array>;
  texts: number;
  wordCount: number;
} {
  const { entries, values } = attribute.all;
  const counter = new WordCounter();
  const offsets = new Int32Array(rowCount(entries) + 1);
  let texts = 0;
  for (let page = 0; page < rowCount(entries); offsets[++page] = counter.words.length) {
    const own = attribute.entriesOf(page);
    if (own.length === 0) continue;
    for (const entry of own)
      counter.add(values.bytes, values.offsets[entry], values.offsets[entry + 1]);
    counter.endText();
    texts++;
  }
  const words = { offsets, values: counter.words.view(), weights: counter.counts.view() };
  return { words, texts, wordCount: counter.size };
}
