import type { Random } from "../../basics/random.ts";
import { groupPositions, row, rowCount, rowLength } from "../../basics/rows.ts";
import { RowsBuilder } from "../../basics/rows-builder.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { TagScores } from "../tag-scores.ts";
import type { TagRows } from "../top-tag-rows.ts";
import { NO_TEXT, textsOfPosts, type Corpus } from "./corpus.ts";
import { indexTexts, type TextIndex } from "./text-index.ts";
import type { TagSpellings } from "./tag-spellings.ts";
import type { Field } from "./terms.ts";
import { learnTextNetwork, textNetworkBytes, type TextNetwork } from "./text-network.ts";

/** A tag's own rate of being taken up starts from the mean rate, weighted as this many texts. */
const PRIOR_MENTIONS = 2;

/** How often a tag is given to a text that names it. */
export interface Uptake {
  /** By tag. */
  readonly rates: Float32Array;
  /** For a tag that is newer than the model. */
  readonly mean: number;
}

/** What tagged texts say about the tags of a new one. */
export interface TextModel {
  readonly index: TextIndex;
  /** By text: its tags, each with the share of the text's posts that have it. */
  readonly tagsOfText: TagRows;
  readonly resourceOfText: Int32Array;
  /** By resource: the first of its texts that has posts. */
  readonly textOfResource: Int32Array;
  readonly network: TextNetwork;
  readonly spellings: TagSpellings;
  /** By tag: 1 if it is among the spellings. */
  readonly isSpelt: Uint8Array;
  readonly uptake: Readonly<Record<Field, Uptake>>;
}

/** Learns from `folksonomy`, which holds all or some of the corpus's posts. */
export function learnText(
  corpus: Corpus,
  folksonomy: Folksonomy,
  random: Random,
  maxSteps: number,
): TextModel {
  const { resourceOfText, spellings } = corpus;
  const tagsOfText = tagShares(corpus, folksonomy);
  const isTagged = (text: number): boolean => rowLength(tagsOfText, text) > 0;
  const { index, vectors } = indexTexts(corpus, isTagged);
  const textOfResource = shared(Int32Array, folksonomy.resources.size).fill(NO_TEXT);
  for (let text = resourceOfText.length - 1; text >= 0; text--) {
    if (isTagged(text)) textOfResource[resourceOfText[text]] = text;
  }
  const isSpelt = shared(Uint8Array, folksonomy.tags.size);
  for (const tag of spellings.tagsBySpelling.values) isSpelt[tag] = 1;
  const uptakeIn = (field: Field): Uptake => learnUptake(corpus, field, tagsOfText, folksonomy);
  return {
    index,
    tagsOfText,
    resourceOfText,
    textOfResource,
    network: learnTextNetwork(vectors, tagsOfText, index, isSpelt.length, random, maxSteps),
    spellings,
    isSpelt,
    uptake: { title: uptakeIn("title"), description: uptakeIn("description") },
  };
}

/** With the corpus. A term takes up about four bytes of text, and is in several columns of numbers. */
export function learnTextBytes(counts: FolksonomyCounts): number {
  const { textBytes, posts, resources, tags, assignments } = counts;
  const columns = 12 * textBytes + 16 * posts + 48 * resources + 24 * assignments + 300 * tags;
  return columns + textNetworkBytes(counts);
}

function tagShares(corpus: Corpus, folksonomy: Folksonomy): TagRows {
  const textCount = corpus.resourceOfText.length;
  const groups = textsOfPosts(corpus, folksonomy).map((text) => (text < 0 ? textCount : text));
  const { offsets, values: posts } = groupPositions(groups, textCount + 1);
  const shares = new TagScores(folksonomy.tags.size);
  const rows = new RowsBuilder();
  for (let text = 0; text < textCount; text++) {
    const share = 1 / (offsets[text + 1] - offsets[text]);
    shares.clear();
    for (let entry = offsets[text]; entry < offsets[text + 1]; entry++) {
      shares.addToRow(folksonomy.posts.tags, posts[entry], share);
    }
    for (let index = 0; index < shares.size; index++) {
      rows.add(shares.tags[index], shares.values[shares.tags[index]]);
    }
    rows.endRow();
  }
  return rows.toWeightedRows();
}

function learnUptake(
  corpus: Corpus,
  field: Field,
  tagsOfText: TagRows,
  { tagCounts }: Folksonomy,
): Uptake {
  const mentions = corpus.mentions[field];
  const [named, taken] = [new Float64Array(tagCounts.length), new Float64Array(tagCounts.length)];
  const lastNamedIn = new Int32Array(tagCounts.length).fill(NO_TEXT);
  let [allNamed, allTaken] = [0, 0];
  for (let text = 0; text < rowCount(mentions); text++) {
    if (rowLength(mentions, text) === 0 || rowLength(tagsOfText, text) === 0) continue;
    for (const tag of row(mentions, text)) {
      lastNamedIn[tag] = text;
      named[tag]++;
      if (tagCounts[tag] > 0) allNamed++;
    }
    for (let entry = tagsOfText.offsets[text]; entry < tagsOfText.offsets[text + 1]; entry++) {
      if (lastNamedIn[tagsOfText.values[entry]] !== text) continue;
      taken[tagsOfText.values[entry]] += tagsOfText.weights[entry];
      allTaken += tagsOfText.weights[entry];
    }
  }
  const mean = (allTaken + 1) / (allNamed + 2);
  const rates = shared(Float32Array, tagCounts.length);
  for (let tag = 0; tag < rates.length; tag++) {
    rates[tag] = (taken[tag] + PRIOR_MENTIONS * mean) / (named[tag] + PRIOR_MENTIONS);
  }
  return { rates, mean };
}
