import { indexesWhere } from "../../basics/indexes-where.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { findMentions, spellTags } from "./tag-spellings.ts";
import type { Field } from "./terms.ts";
import type { TextModel } from "./text-model.ts";

/** Tags since training are spelt again for each version of the data, so only the latest are. */
const MAX_NEW_TAGS = 5000;

/** A tag whose name stands in a title or a description. */
export interface NamedTag {
  /** How often a text that names it gets it. */
  readonly uptake: number;
  /** How often it is named, and at which word first. */
  count: number;
  readonly start: number;
  /** How often it is named other than inside a longer tag's name, as "cheese" is in "cream cheese". */
  countAlone: number;
}

/** Finds the tags that a field names, also those that are newer than the model. */
export function namedTagFinder(
  { tags: names, tagCounts }: Folksonomy,
  { spellings, isSpelt, uptake }: TextModel,
): (field: Field, words: readonly string[]) => Map<number, NamedTag> {
  const newTags = indexesWhere(names.size, (tag) => tagCounts[tag] > 0 && !isSpelt[tag]);
  const allSpellings = [spellings, spellTags(names, newTags.subarray(-MAX_NEW_TAGS))];
  return (field, words) => {
    const mentions: { tag: number; start: number; end: number }[] = [];
    for (const some of allSpellings) {
      findMentions(some, words, (tag, start, end) => {
        if (tagCounts[tag] > 0) mentions.push({ tag, start, end });
      });
    }
    mentions.sort((left, right) => left.start - right.start || right.end - left.end);
    const { rates, mean } = uptake[field];
    const named = new Map<number, NamedTag>();
    let longest = { start: 0, end: 0 };
    for (const mention of mentions) {
      const { tag, start, end } = mention;
      if (end > longest.end) longest = mention;
      const entry = named.get(tag) ?? {
        uptake: rates[tag] ?? mean,
        count: 0,
        start,
        countAlone: 0,
      };
      entry.count++;
      if (start === longest.start && end === longest.end) entry.countAlone++;
      named.set(tag, entry);
    }
    return named;
  };
}
