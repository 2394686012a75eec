import { row } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names, UNKNOWN } from "../../folksonomy/names.ts";
import type { TagRequest } from "../algorithm.ts";
import type { TagScores } from "../tag-scores.ts";
import { addTagRow } from "../top-tag-rows.ts";
import type { ContentModel } from "./content-model.ts";
import { readText, type ReadText } from "./lexicon.ts";

export const FIELDS = ["title", "description"] as const;
export type Field = (typeof FIELDS)[number];

/** The request's own text if it has one, and otherwise that of the stored resource. */
export function readField(
  folksonomy: Folksonomy,
  { lexicon }: ContentModel,
  { content, resource }: Pick<TagRequest, "content" | "resource">,
  field: Field,
): ReadText {
  const stored = (): string =>
    field === "title" ? folksonomy.titleOf(resource) : folksonomy.descriptionOf(resource);
  const text = content?.[field] ?? (resource === UNKNOWN ? "" : stored());
  return readText(text, new Names(lexicon.words), new Names(lexicon.spellings));
}

/** Adds P(t | the field names t) for each tag that it names. */
export function addNamedTags(
  scores: TagScores,
  model: ContentModel,
  field: Field,
  text: ReadText,
): void {
  for (const spelling of text.mentions) {
    for (const tag of row(model.lexicon.tagsBySpelling, spelling)) {
      if (model[field].uptake[tag] > 0) scores.add(tag, model[field].uptake[tag]);
    }
  }
}

/** Adds the mean of P(t | w) over the field's words, in which a word counts by its rarity. */
export function addTagsOfWords(
  scores: TagScores,
  model: ContentModel,
  field: Field,
  text: ReadText,
): void {
  const { tagsByWord, rarity } = model[field];
  const total = text.words.reduce((sum, word) => sum + rarity[word], 0);
  if (total === 0) return;
  for (const word of text.words) addTagRow(scores, tagsByWord, word, rarity[word] / total);
}
