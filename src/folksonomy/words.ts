import { normalized } from "../basics/unicode.ts";

/** Only this much of a title or description is read, about 40 pages, so that no request takes long. */
export const MAX_CHARACTERS = 100_000;

const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\u30fc\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
/** Some scripts put no spaces between words, so each of their letters counts as one. */
const WORD = new RegExp(
  `(?=[${UNSPACED}])\\p{L}\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+[+#]*`,
  "gu",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const ACCENTS = /[\u0300-\u036f]/g;

/** A text's words, in lower case and without accents or an English plural. */
export function wordsOf(text: string, options?: { readonly keepsPlurals: boolean }): string[] {
  const letters = normalized(text.slice(0, MAX_CHARACTERS).toLowerCase(), "NFKD");
  // A ligature can unfold into many letters.
  const words = letters
    .slice(0, 2 * MAX_CHARACTERS)
    .replace(ACCENTS, "")
    .match(WORD);
  return (options?.keepsPlurals ? words : words?.map(singular)) ?? [];
}

/** Whether the word is a letter of a script without spaces, such as Chinese, Japanese or Thai. */
export function isUnspaced(word: string): boolean {
  return word >= "\u0e00" && STARTS_UNSPACED.test(word);
}

/** The same for all ways to write a tag: "Social-Networks" and "socialnetwork" have one spelling. */
export function spellingOf(tag: string): string {
  return wordsOf(tag).join("");
}

/** The result need not be a real word: "movie" and "movies" both become "movy". */
function singular(word: string): string {
  if (word.length <= 3 || !(word.endsWith("s") || word.endsWith("ie"))) return word;
  return word.replace(/ies?$/, "y").replace(/(?<![su])s$/, "");
}
