import { groupPositions, type Rows } from "../../basics/rows.ts";
import { sharedCopy } from "../../basics/shared-arrays.ts";
import type { Vocabulary } from "../../folksonomy/columns.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names, UNKNOWN, type NamesData } from "../../folksonomy/names.ts";
import { phrasesOf, spellingOf, wordsOf } from "./words.ts";

/** Numbers for the words of titles and descriptions, and for the spellings of tags. */
export interface Lexicon {
  readonly words: NamesData;
  readonly spellings: NamesData;
  readonly spellingOfTag: Int32Array;
  readonly tagsBySpelling: Rows;
}

/** A text's distinct words, and the distinct spellings of tags that occur in it. */
export interface ReadText<Ids = number[]> {
  readonly words: Ids;
  readonly mentions: Ids;
}

/** A lexicon, with the title and description of each resource as a row. */
export interface Corpus {
  readonly lexicon: Lexicon;
  readonly title: ReadText<Rows>;
  readonly description: ReadText<Rows>;
}

type IdOf = Pick<Names, "idOf">;

export function readText(text: string, words: IdOf, spellings: IdOf): ReadText {
  const known = (names: string[], ids: IdOf): number[] =>
    [...new Set(names.map((name) => ids.idOf(name)))].filter((id) => id !== UNKNOWN);
  const all = wordsOf(text);
  return { words: known(all, words), mentions: known(phrasesOf(all), spellings) };
}

/** It depends on no post, so all subsets of a data set share one. */
const corpora = new WeakMap<Vocabulary, Corpus>();

export function corpusOf(folksonomy: Folksonomy): Corpus {
  const { vocabulary } = folksonomy.data;
  if (!corpora.has(vocabulary)) corpora.set(vocabulary, readCorpus(folksonomy));
  return corpora.get(vocabulary)!;
}

function readCorpus(folksonomy: Folksonomy): Corpus {
  const [words, spellings] = [new Map<string, number>(), new Map<string, number>()];
  const spellingOfTag = Int32Array.from({ length: folksonomy.tags.size }, (_, tag) => {
    const name = folksonomy.tags.nameOf(tag);
    return numberOf(spellings, spellingOf(name) || name);
  });
  const anyWord: IdOf = { idOf: (word) => numberOf(words, word) };
  const knownSpelling: IdOf = { idOf: (phrase) => spellings.get(phrase) ?? UNKNOWN };
  const readAll = (textOf: (resource: number) => string): ReadText<Rows> => {
    const rows = { words: new RowList(), mentions: new RowList() };
    for (let resource = 0; resource < folksonomy.resources.size; resource++) {
      const text = readText(textOf(resource), anyWord, knownSpelling);
      rows.words.push(text.words);
      rows.mentions.push(text.mentions);
    }
    return { words: rows.words.toRows(), mentions: rows.mentions.toRows() };
  };
  return {
    title: readAll((resource) => folksonomy.titleOf(resource)),
    description: readAll((resource) => folksonomy.descriptionOf(resource)),
    lexicon: {
      words: Names.of([...words.keys()]).data,
      spellings: Names.of([...spellings.keys()]).data,
      spellingOfTag: sharedCopy(Int32Array, spellingOfTag),
      tagsBySpelling: groupPositions(spellingOfTag, spellings.size),
    },
  };
}

function numberOf(numbers: Map<string, number>, name: string): number {
  if (!numbers.has(name)) numbers.set(name, numbers.size);
  return numbers.get(name)!;
}

class RowList {
  private readonly offsets: number[] = [0];
  private readonly values: number[] = [];

  push(row: readonly number[]): void {
    this.offsets.push(this.values.push(...row));
  }

  toRows(): Rows {
    return { offsets: Int32Array.from(this.offsets), values: Int32Array.from(this.values) };
  }
}
