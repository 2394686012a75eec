import { ColumnBuilder } from "../../basics/column-builder.ts";
import { indexesWhere } from "../../basics/indexes-where.ts";
import { Numbering } from "../../basics/off-heap/numbering.ts";
import type { Rows, WeightedRows } from "../../basics/rows.ts";
import { RowsBuilder } from "../../basics/rows-builder.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names, type NamesData } from "../../folksonomy/names.ts";
import type { PostText } from "../algorithm.ts";
import { findMentions, spellTags, type TagSpellings } from "./tag-spellings.ts";
import { FIELDS, termsOf, wordsOfText, type Field } from "./terms.ts";

export const NO_TEXT = -1;

/**
 * The texts of a folksonomy's posts, as rows of numbers. Posts on one resource that have the same
 * title and description share a text. It holds no post's tags, so it also serves any subset.
 */
export interface Corpus {
  readonly source: Folksonomy;
  readonly textOfPost: Int32Array;
  readonly resourceOfText: Int32Array;
  readonly terms: NamesData;
  /** By text: its terms, with their counts. */
  readonly termCounts: WeightedRows<Float32Array>;
  readonly spellings: TagSpellings;
  /** By text: the tags that it names. */
  readonly mentions: Readonly<Record<Field, Rows>>;
}

export function readCorpus(source: Folksonomy): Corpus {
  const { posts, postCount, tagCounts } = source;
  const usedTags = indexesWhere(tagCounts.length, (tag) => tagCounts[tag] > 0);
  const spellings = spellTags(source.tags, usedTags);
  const terms = new Numbering();
  const termCounts = new RowsBuilder();
  const mentions = { title: new RowsBuilder(), description: new RowsBuilder() };
  const resourceOfText = new ColumnBuilder(Int32Array);

  const addText = (text: PostText, resource: number): number => {
    const words = wordsOfText(text);
    for (const [term, count] of termsOf(words)) termCounts.add(terms.add(term), count);
    termCounts.endRow();
    for (const field of FIELDS) {
      const named = new Set<number>();
      findMentions(spellings, words[field], (tag) => named.add(tag));
      for (const tag of named) mentions[field].add(tag);
      mentions[field].endRow();
    }
    resourceOfText.push(resource);
    return resourceOfText.length - 1;
  };

  const textOfPost = new Int32Array(postCount).fill(NO_TEXT);
  const isRead = new Uint8Array(source.resources.size);
  for (const resource of posts.resource) {
    if (isRead[resource] === 1) continue;
    isRead[resource] = 1;
    const textsOfResource = new Map<string, number>();
    for (const post of source.postsOfResource(resource)) {
      const text = source.postTextOf(posts.user[post], resource);
      if (!hasText(text)) continue;
      const key = `${text.title}\0${text.description}`;
      textOfPost[post] = textsOfResource.get(key) ?? addText(text, resource);
      textsOfResource.set(key, textOfPost[post]);
    }
  }
  return {
    source,
    textOfPost,
    resourceOfText: resourceOfText.toShared(),
    terms: Names.ofNumbering(terms).data,
    termCounts: termCounts.toWeightedRows(),
    spellings,
    mentions: { title: mentions.title.toRows(), description: mentions.description.toRows() },
  };
}

export function hasText({ title, description }: PostText): boolean {
  return title !== "" || description !== "";
}

/** By post of a subset of the corpus's posts, which keeps their order: its text. */
export function textsOfPosts({ source, textOfPost }: Corpus, { posts }: Folksonomy): Int32Array {
  const { user: users, resource: resources } = source.posts;
  let same = 0;
  return posts.user.map((user, post) => {
    while (users[same] !== user || resources[same] !== posts.resource[post]) same++;
    return textOfPost[same];
  });
}
