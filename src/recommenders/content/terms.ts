import type { PostText } from "../algorithm.ts";
import { isUnspaced, wordsOf } from "../../folksonomy/words.ts";

/** Marks a term that is only the beginning of a word. */
const MORE = "…";
/** A word's beginning stands in for its stem, in any language that inflects by endings. */
const BEGINNINGS = { title: [3, 5], description: [] } as const;
const WEIGHT_OF_BEGINNING = 0.7;
/** A word of the title counts as this many of the description. */
const WEIGHT_OF_TITLE = 4;

export const FIELDS = ["title", "description"] as const;
export type Field = (typeof FIELDS)[number];
export type Words = Readonly<Record<Field, readonly string[]>>;

export function wordsOfText({ title, description }: PostText): Words {
  return { title: wordsOf(title), description: wordsOf(description) };
}

/**
 * What texts are compared by, each with its weighted count: words, their beginnings, and pairs of
 * letters in scripts without spaces.
 */
export function termsOf(words: Words): Map<string, number> {
  const counts = new Map<string, number>();
  const count = (term: string, weight: number): void => {
    counts.set(term, (counts.get(term) ?? 0) + weight);
  };
  for (const field of FIELDS) {
    const weight = field === "title" ? WEIGHT_OF_TITLE : 1;
    let letterBefore = "";
    for (const word of words[field]) {
      count(word, weight);
      const letter = isUnspaced(word) ? word : "";
      if (letter && letterBefore) count(letterBefore + letter, weight);
      letterBefore = letter;
      for (const length of BEGINNINGS[field]) {
        if (word.length < length) break;
        count(word.slice(0, length) + MORE, weight * WEIGHT_OF_BEGINNING ** 2);
      }
    }
  }
  return counts;
}

export function isWholeWord(term: string): boolean {
  return !term.endsWith(MORE);
}
