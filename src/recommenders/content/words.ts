import { normalized } from "../../basics/unicode.ts";

/** What a text is about shows in its opening, and a request's cost stays bounded. */
export const MAX_WORDS = 200;
const MAX_PHRASE_WORDS = 4;

/** Chinese and Japanese put no spaces between words, so each of their characters counts as one. */
const WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{M}\p{N}])+[+#]*/gu;
const ACCENTS = /[\u0300-\u036f]/g;

/** A text's first `MAX_WORDS` words, in lower case and without accents or an English plural. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  if (text === "") return words;
  for (const [word] of normalized(text.toLowerCase(), "NFKD").replace(ACCENTS, "").matchAll(WORD)) {
    if (words.push(singular(word)) === MAX_WORDS) break;
  }
  return words;
}

/** The same for all ways to write a tag: "Social-Networks" and "socialnetwork" have one spelling. */
export function spellingOf(tag: string): string {
  return wordsOf(tag).join("");
}

/** The spellings of every run of a few words: those of the tags that the text could name. */
export function phrasesOf(words: readonly string[]): string[] {
  const phrases: string[] = [];
  for (let start = 0; start < words.length; start++) {
    const end = Math.min(words.length, start + MAX_PHRASE_WORDS);
    for (let next = start, phrase = ""; next < end; next++) phrases.push((phrase += words[next]));
  }
  return phrases;
}

/** It need not be a real word: "movie" and "movies" both become "movy". */
function singular(word: string): string {
  return word.length > 3 ? word.replace(/ies?$/, "y").replace(/(?<![su])s$/, "") : word;
}
