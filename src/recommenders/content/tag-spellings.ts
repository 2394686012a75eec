import { Numbering } from "../../basics/off-heap/numbering.ts";
import { groupPositions, row, type Rows } from "../../basics/rows.ts";
import { shared, sharedCopy } from "../../basics/shared-arrays.ts";
import { Names, UNKNOWN, type NamesData } from "../../folksonomy/names.ts";
import { spellingOf } from "../../folksonomy/words.ts";

/** A longer tag is a sentence, which texts do not repeat. */
const MAX_LENGTH = 48;
/** One word, repeated, can spell many tags at every place. No real text has as many mentions. */
const MAX_MENTIONS = 50_000;
const FIRST_HASH = 0x811c9dc5 | 0;

/** Some tags by their spellings, to find those that a text names. */
export interface TagSpellings {
  readonly spellings: NamesData;
  readonly tagsBySpelling: Rows;
  /** By hash: 1 if a spelling may begin like this, and 2 if it may also end here. */
  readonly beginnings: Uint8Array;
}

/** Where a text names a tag: from the word at `start` up to that at `end`. */
export type OnMention = (tag: number, start: number, end: number) => void;

export function spellTags(names: Names, tags: Int32Array): TagSpellings {
  const spellings = new Numbering();
  const beginnings = shared(Uint8Array, 2 ** Math.ceil(Math.log2(64 * tags.length + 1)));
  const mask = beginnings.length - 1;
  const spellingOfTag = tags.map((tag) => {
    const spelling = spellingOf(names.nameOf(tag)) || names.nameOf(tag);
    let hash = FIRST_HASH;
    for (const letter of spelling.slice(0, MAX_LENGTH)) {
      beginnings[(hash = extendHash(hash, letter)) & mask] ||= 1;
    }
    beginnings[hash & mask] = 2;
    return spellings.add(spelling);
  });
  const { offsets, values: places } = groupPositions(spellingOfTag, spellings.size);
  const values = sharedCopy(
    Int32Array,
    places.map((place) => tags[place]),
  );
  return {
    spellings: Names.ofNumbering(spellings).data,
    tagsBySpelling: { offsets, values },
    beginnings,
  };
}

/** Finds each run of words that spells a tag, in the order of their starts and then of their ends. */
export function findMentions(
  { spellings, tagsBySpelling, beginnings }: TagSpellings,
  words: readonly string[],
  onMention: OnMention,
): void {
  const names = new Names(spellings);
  const mask = beginnings.length - 1;
  for (let start = 0, found = 0; start < words.length && found < MAX_MENTIONS; start++) {
    let [hash, length] = [FIRST_HASH, 0];
    for (let end = start + 1; end <= words.length; end++) {
      hash = extendHash(hash, words[end - 1]);
      length += words[end - 1].length;
      if (beginnings[hash & mask] === 0 || length > MAX_LENGTH) break;
      if (beginnings[hash & mask] === 1) continue;
      const spelling = names.idOf(words.slice(start, end).join(""));
      if (spelling === UNKNOWN) continue;
      const tags = row(tagsBySpelling, spelling);
      for (const tag of tags) onMention(tag, start, end);
      found += tags.length;
    }
  }
}

/** FNV-1a with a shift, so that the low bits depend on all the others. */
function extendHash(hash: number, letters: string): number {
  let bits = hash;
  for (let index = 0; index < letters.length; index++) {
    bits = Math.imul(bits ^ letters.charCodeAt(index), 0x01000193);
    bits ^= bits >>> 15;
  }
  return bits;
}
