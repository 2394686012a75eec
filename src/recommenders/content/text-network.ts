import { indexesWhere } from "../../basics/indexes-where.ts";
import type { Random } from "../../basics/random.ts";
import { rowCount, rowLength, type WeightedRows } from "../../basics/rows.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import { frequentTags, rowsOf } from "../network/frequent-tags.ts";
import { NetworkTrainer, networkTrainerBytes } from "../network/network-trainer.ts";
import type { Network } from "../network/network.ts";
import type { TagRows } from "../top-tag-rows.ts";
import type { TextIndex } from "./text-index.ts";

const SETTINGS = { dimensions: 128, learningRate: 0.15, regularization: 0.03, dropout: 0.5 };
const EPOCHS = 12;
const WRONG_TAGS_DRAWN = 64;
/** A step keeps the other wrong tags of the step before, whose vectors are still in the cache. */
const WRONG_TAGS_REPLACED = 16;
/** Rarer terms and tags are left to the search for similar texts. */
const [MAX_TERMS, MAX_TAGS] = [65_536, 32_768];

/** A network from the terms of a text to its tags. Rows are in order of frequency. */
export interface TextNetwork extends Network {
  /** By id: its row, or −1. */
  readonly rowOfTerm: Int32Array;
  readonly rowOfTag: Int32Array;
  readonly tagOfRow: Int32Array;
}

export function learnTextNetwork(
  vectors: WeightedRows<Float32Array>,
  tagsOfText: TagRows,
  { textsByTerm }: TextIndex,
  tagCount: number,
  random: Random,
  maxSteps: number,
): TextNetwork {
  const textsWithTerm = (term: number): number => rowLength(textsByTerm, term);
  const termOfRow = indexesWhere(rowCount(textsByTerm), (term) => textsWithTerm(term) > 1)
    .sort((left, right) => textsWithTerm(right) - textsWithTerm(left) || left - right)
    .subarray(0, MAX_TERMS);
  const rowOfTerm = rowsOf(termOfRow, rowCount(textsByTerm));
  const { rowOfTag, tagOfRow, usesByRow } = frequentTags(tagsOfText.values, tagCount, MAX_TAGS);

  const texts = indexesWhere(rowCount(tagsOfText), (text) => rowLength(tagsOfText, text) > 0);
  const trainer = new NetworkTrainer(termOfRow.length, tagOfRow.length, SETTINGS, random);
  usesByRow.forEach((uses, row) => (trainer.biases[row] = Math.log(uses / texts.length)));
  const drawTags = tagDrawer(trainer, tagsOfText, rowOfTag, usesByRow, random);
  const steps = Math.min(maxSteps, EPOCHS * texts.length);
  for (let step = 0; step < steps; step++) {
    if (step % texts.length === 0) random.shuffle(texts);
    const text = texts[step % texts.length];
    for (let entry = vectors.offsets[text]; entry < vectors.offsets[text + 1]; entry++) {
      const row = rowOfTerm[vectors.values[entry]];
      if (row >= 0) trainer.addInput(row, vectors.weights[entry]);
    }
    const { right, all } = drawTags(text);
    trainer.step(right, all, step / steps);
  }
  return { ...trainer.toNetwork(), rowOfTerm, rowOfTag, tagOfRow };
}

export function textNetworkBytes({ textBytes, tags }: FolksonomyCounts): number {
  const terms = Math.min(MAX_TERMS, textBytes / 4);
  return networkTrainerBytes(terms, Math.min(MAX_TAGS, tags, textBytes), SETTINGS.dimensions);
}

/**
 * Gives the trainer a text's tags, and wrong ones drawn mostly from the frequent. Each of those is
 * weighted by 1 / its chance to be drawn, so that together they stand for all wrong tags.
 */
function tagDrawer(
  { tagRows, tagWeights }: NetworkTrainer,
  { offsets, values: tags, weights: shares }: TagRows,
  rowOfTag: Int32Array,
  textsByRow: Int32Array,
  random: Random,
): (text: number) => { right: number; all: number } {
  // A lottery, in which a tag holds more lots the more frequent it is.
  const lotsByRow = textsByRow.map((texts) => Math.round(texts ** 0.75));
  const lots = Int32Array.from(
    [...lotsByRow].flatMap((count, row) => Array<number>(count).fill(row)),
  );
  random.shuffle(lots);
  const weightOfRow = Float32Array.from(
    lotsByRow,
    (count) => 1 / (1 - (1 - count / lots.length) ** WRONG_TAGS_DRAWN),
  );
  const lastDraw = new Int32Array(lotsByRow.length);
  let [draw, all] = [0, 0];
  const add = (row: number, weight: number): void => {
    if (row < 0 || lastDraw[row] === draw) return;
    lastDraw[row] = draw;
    tagRows[all] = row;
    tagWeights[all++] = weight;
  };
  return (text) => {
    draw++;
    all = 0;
    let total = 0;
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) total += shares[entry];
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) {
      add(rowOfTag[tags[entry]], shares[entry] / Math.sqrt(total));
    }
    const right = all;
    for (let drawn = 0; drawn < WRONG_TAGS_DRAWN; drawn++) {
      const row = lots[(draw * WRONG_TAGS_REPLACED + drawn) % lots.length];
      add(row, weightOfRow[row]);
    }
    return { right, all };
  };
}
