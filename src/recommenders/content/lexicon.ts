import { ColumnBuilder } from "../../basics/column-builder.ts";
import { Numbering } from "../../basics/off-heap/numbering.ts";
import { groupPositions, type Rows } from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import { textAt, type TextColumn } from "../../basics/text-column.ts";
import type { Vocabulary } from "../../folksonomy/columns.ts";
import { derived } from "../../folksonomy/derived.ts";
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
export const corpusOf: (vocabulary: Vocabulary) => Corpus = derived(readCorpus);

function readCorpus({ tags, titles, descriptions }: Vocabulary): Corpus {
  const [words, spellings] = [new Numbering(), new Numbering()];
  const tagNames = new Names(tags);
  const spellingOfTag = shared(Int32Array, tagNames.size);
  for (let tag = 0; tag < tagNames.size; tag++) {
    const name = tagNames.nameOf(tag);
    spellingOfTag[tag] = spellings.add(spellingOf(name) || name);
  }
  const anyWord: IdOf = { idOf: (word) => words.add(word) };
  const knownSpelling: IdOf = {
    idOf: (phrase) => (spellings.has(phrase) ? spellings.find(phrase) : UNKNOWN),
  };
  const readAll = (texts: TextColumn): ReadText<Rows> => {
    const rows = { words: new RowsBuilder(), mentions: new RowsBuilder() };
    for (let resource = 0; resource + 1 < texts.offsets.length; resource++) {
      const text = readText(textAt(texts, resource), anyWord, knownSpelling);
      rows.words.push(text.words);
      rows.mentions.push(text.mentions);
    }
    return { words: rows.words.toRows(), mentions: rows.mentions.toRows() };
  };
  return {
    title: readAll(titles),
    description: readAll(descriptions),
    lexicon: {
      words: Names.ofNumbering(words).data,
      spellings: Names.ofNumbering(spellings).data,
      spellingOfTag,
      tagsBySpelling: groupPositions(spellingOfTag, spellings.size),
    },
  };
}

class RowsBuilder {
  private readonly offsets = new ColumnBuilder(Int32Array);
  private readonly values = new ColumnBuilder(Int32Array);

  constructor() {
    this.offsets.push(0);
  }

  push(row: readonly number[]): void {
    for (const value of row) this.values.push(value);
    this.offsets.push(this.values.length);
  }

  toRows(): Rows {
    return { offsets: this.offsets.toShared(), values: this.values.toShared() };
  }
}
