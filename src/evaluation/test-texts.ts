import { textAt, textColumn, type TextColumn } from "../basics/text-column.ts";
import type { PostColumns } from "../folksonomy/columns.ts";
import { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { PostText } from "../recommenders/algorithm.ts";

/** For each test post: the title and description that the recommender is given. */
export interface TestTexts {
  readonly titles: TextColumn;
  readonly descriptions: TextColumn;
}

/**
 * Each test post's own text from `source`, and where it has none, what `training` shows for its
 * resource.
 */
export function testTextsOf(
  source: Folksonomy,
  training: Folksonomy,
  tests: PostColumns,
): TestTexts {
  const { postTexts } = source.data.vocabulary;
  const vocabulary = { ...training.data.vocabulary, postTexts };
  const withOwnTexts = new Folksonomy({ ...training.data, vocabulary });
  const texts = Array.from(tests.user, (user, test) =>
    withOwnTexts.postTextOf(user, tests.resource[test]),
  );
  return {
    titles: textColumn(texts.map(({ title }) => title)),
    descriptions: textColumn(texts.map(({ description }) => description)),
  };
}

export function textOfTest({ titles, descriptions }: TestTexts, test: number): PostText {
  return { title: textAt(titles, test), description: textAt(descriptions, test) };
}

export function textsOfRange(
  { titles, descriptions }: TestTexts,
  start: number,
  end: number,
): TestTexts {
  const range = ({ offsets, bytes }: TextColumn): TextColumn => ({
    offsets: offsets.subarray(start, end + 1),
    bytes,
  });
  return { titles: range(titles), descriptions: range(descriptions) };
}
