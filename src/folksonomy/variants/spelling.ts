import { distance } from "fastest-levenshtein";
import { wordsOf } from "../words.ts";

/** How two names that may mean the same differ, the slightest difference first. */
export type SpellingDifference =
  "PUNCTUATION" | "PLURAL" | "WORD_ORDER" | "ENDING" | "TYPO" | "INITIALS";

/** A longer name is a sentence or an address, which has no variants by single letters. */
const MAX_LETTERS = 40;
/** Shorter words that differ in a letter, or in their endings, are mostly different words. */
const [MIN_LETTERS_FOR_TYPO, MIN_STEM] = [5, 4];
const MAX_ENDING = 4;

export interface Spelling {
  /** The name without punctuation, spaces and accents. */
  readonly letters: string;
  /** The same in the singular. */
  readonly singular: string;
  readonly sortedWords: string;
  /** Empty for a single word. */
  readonly initials: string;
}

export function readSpelling(name: string): Spelling {
  const words = wordsOf(name);
  return {
    letters: wordsOf(name, { keepsPlurals: true }).join(""),
    singular: words.join(""),
    sortedWords: words.toSorted().join(""),
    initials: words.length > 1 ? words.map((word) => word[0]).join("") : "",
  };
}

/** Two spellings between which `spellingDifference` finds a difference share one of these keys. */
export function keysOf({ letters, singular, sortedWords, initials }: Spelling): Set<string> {
  const keys = new Set([letters, singular, sortedWords, initials]);
  if (letters.length <= MAX_LETTERS) {
    for (let cut = 1; cut <= MAX_ENDING && letters.length - cut >= MIN_STEM; cut++) {
      keys.add(letters.slice(0, -cut));
    }
    for (let at = 0; letters.length >= MIN_LETTERS_FOR_TYPO && at < letters.length; at++) {
      keys.add(letters.slice(0, at) + letters.slice(at + 1));
    }
  }
  keys.delete("");
  return keys;
}

export function spellingDifference(
  left: Spelling,
  right: Spelling,
): SpellingDifference | undefined {
  const [a, b] = [left.letters, right.letters];
  // "1.0" is not "10", and "python2" is not "python3".
  if (!/\p{L}/u.test(a) || a.replaceAll(/\P{N}/gu, "") !== b.replaceAll(/\P{N}/gu, "")) {
    return undefined;
  }
  if (a === b) return "PUNCTUATION";
  if (left.singular === right.singular) return "PLURAL";
  if (left.sortedWords === right.sortedWords) return "WORD_ORDER";
  if (left.initials === b || right.initials === a) return "INITIALS";
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  if (longer > MAX_LETTERS) return undefined;
  let stem = 0;
  while (stem < shorter && a[stem] === b[stem]) stem++;
  if (shorter >= MIN_LETTERS_FOR_TYPO && (distance(a, b) === 1 || isSwap(a, b, stem)))
    return "TYPO";
  // "indie rock" is not "indie" with an ending.
  if (left.initials.length !== right.initials.length) return undefined;
  const isEnding = stem >= MIN_STEM && longer - stem <= MAX_ENDING && shorter - stem <= 1;
  return isEnding ? "ENDING" : undefined;
}

/** Whether the two differ only in the order of the letters at `at` and after it. */
function isSwap(a: string, b: string, at: number): boolean {
  return b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
}
