import { rowPicker } from "../../basics/pick.ts";
import {
  groupPositions,
  row,
  rowCount,
  rowLength,
  transpose,
  type Rows,
} from "../../basics/rows.ts";
import { shared } from "../../basics/shared-arrays.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names } from "../../folksonomy/names.ts";
import { topTagRows, type TagRows } from "../top-tag-rows.ts";
import { corpusOf, type Lexicon, type ReadText } from "./lexicon.ts";

const TAGS_PER_WORD = 30;
/** A tag's own rate of being taken up starts from the mean rate, weighted as this many posts. */
const PRIOR_MENTIONS = 2;

/** What the posts so far say about one field of their resources: the title or the description. */
export interface FieldModel {
  /** By word w: the tags with the highest P(t | w) = n(t,w) / (n(w) + 1), counted in posts. */
  readonly tagsByWord: TagRows;
  /** By word: ln(posts with text / n(w)), or 0 for a word that no post has. */
  readonly rarity: Float32Array;
  /** By tag: the share of the posts that took it up, among those whose text names it. */
  readonly uptake: Float32Array;
}

export interface ContentModel {
  readonly lexicon: Lexicon;
  readonly title: FieldModel;
  readonly description: FieldModel;
}

export function learnContent(folksonomy: Folksonomy): ContentModel {
  const { lexicon, title, description } = corpusOf(folksonomy.data.vocabulary);
  const learnField = ({ words, mentions }: ReadText<Rows>): FieldModel => ({
    ...learnWords(folksonomy, words, new Names(lexicon.words).size),
    uptake: learnUptake(folksonomy, mentions, lexicon),
  });
  return { lexicon, title: learnField(title), description: learnField(description) };
}

/** A word of about six bytes is in a few columns of numbers, and each tag has its spelling numbered. */
export function learnContentBytes({ textBytes, posts, resources, tags }: FolksonomyCounts): number {
  return 4 * textBytes + 8 * posts + 32 * resources + 200 * tags;
}

function learnWords(
  folksonomy: Folksonomy,
  words: Rows,
  wordCount: number,
): Omit<FieldModel, "uptake"> {
  const resourcesByWord = transpose(words, wordCount);
  const { resource: resources, tags } = folksonomy.posts;
  const postsByResource = groupPositions(resources, folksonomy.resources.size);
  const pickRows = rowPicker();
  const described = resources.reduce((posts, id) => posts + Math.sign(rowLength(words, id)), 0);
  const rarity = shared(Float32Array, wordCount);
  const tagsByWord = topTagRows(folksonomy, wordCount, TAGS_PER_WORD, (word, scores) => {
    const posts = pickRows(postsByResource, row(resourcesByWord, word)).values;
    scores.addToRows(tags, posts, 1);
    scores.scale(1 / (posts.length + 1));
    rarity[word] = posts.length && Math.log(described / posts.length);
  });
  return { tagsByWord, rarity };
}

function learnUptake(folksonomy: Folksonomy, mentions: Rows, lexicon: Lexicon): Float32Array {
  const { spellingOfTag, tagsBySpelling } = lexicon;
  const named = new Int32Array(rowCount(tagsBySpelling));
  const taken = new Int32Array(folksonomy.tags.size);
  folksonomy.posts.resource.forEach((resource, post) => {
    for (let entry = mentions.offsets[resource]; entry < mentions.offsets[resource + 1]; entry++) {
      const spelling = mentions.values[entry];
      named[spelling]++;
      for (const tag of folksonomy.tagsOf(post)) if (spellingOfTag[tag] === spelling) taken[tag]++;
    }
  });
  let [allTaken, allNamed] = [0, 0];
  folksonomy.tagCounts.forEach((count, tag) => {
    allTaken += taken[tag];
    if (count > 0) allNamed += named[spellingOfTag[tag]];
  });
  const mean = (allTaken + 1) / (allNamed + 2);
  const uptake = shared(Float32Array, taken.length);
  folksonomy.tagCounts.forEach((count, tag) => {
    if (count === 0) return;
    uptake[tag] =
      (taken[tag] + PRIOR_MENTIONS * mean) / (named[spellingOfTag[tag]] + PRIOR_MENTIONS);
  });
  return uptake;
}
