import { sharedCopy } from "../../basics/shared-arrays.ts";
import { appendTexts, replaceTexts, type TextColumn } from "../../basics/text-column.ts";
import type { Vocabulary } from "../../folksonomy/columns.ts";
import { Names, UNKNOWN } from "../../folksonomy/names.ts";
import { postKey, type PostTexts } from "../../folksonomy/post-texts.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { tableOf } from "../partitions/table-of.ts";
import { MAX_TEXT_LENGTH } from "./load-vocabulary.ts";

/** Empty where there is none. */
export interface Texts {
  readonly title: string;
  readonly description: string;
}

/** The columns of `Texts`, from a row of posts or resources. */
export const TEXT_COLUMNS = `left(coalesce(title, ''), ${MAX_TEXT_LENGTH}) AS title,
  left(coalesce(description, ''), ${MAX_TEXT_LENGTH}) AS description`;

/** The vocabulary with the present titles, descriptions and kinds of these resources. */
export async function reviseResources(
  client: Queryable,
  dataset: Dataset,
  vocabulary: Vocabulary,
  ids: readonly number[],
): Promise<Vocabulary> {
  if (ids.length === 0) return vocabulary;
  const { rows } = await client.query<Texts & { id: number; isPublication: boolean }>(
    `SELECT id, ${TEXT_COLUMNS}, is_publication AS "isPublication"
     FROM ${tableOf(dataset, "resources")} WHERE dataset_id = $1 AND id = ANY($2)`,
    [dataset.id, ids],
  );
  const isPublication = sharedCopy(Uint8Array, vocabulary.isPublication);
  for (const row of rows) isPublication[row.id] = Number(row.isPublication);
  return {
    ...vocabulary,
    titles: withTexts(vocabulary.titles, rows, "title"),
    descriptions: withTexts(vocabulary.descriptions, rows, "description"),
    isPublication,
  };
}

/** Gives these posts their present texts, which are empty for one that has been deleted. */
export function revisePostTexts(
  earlier: PostTexts,
  posts: readonly (Texts & { readonly user: number; readonly resource: number })[],
): PostTexts {
  const keys = new Names(earlier.keys);
  const rows = posts.map((post) => {
    const key = postKey(post.user, post.resource);
    return { ...post, key, id: keys.idOf(key) };
  });
  const edited = rows.filter(({ id }) => id !== UNKNOWN);
  const added = rows.filter((row) => row.id === UNKNOWN && (row.title || row.description));
  const revised = (column: TextColumn, part: keyof Texts): TextColumn =>
    appendTexts(
      withTexts(column, edited, part),
      added.map((row) => row[part]),
    );
  return {
    keys: keys.with(added.map(({ key }) => key)).data,
    titles: revised(earlier.titles, "title"),
    descriptions: revised(earlier.descriptions, "description"),
  };
}

function withTexts(
  from: TextColumn,
  rows: readonly (Texts & { readonly id: number })[],
  part: keyof Texts,
): TextColumn {
  return replaceTexts(from, new Map(rows.map((row) => [row.id, row[part]])));
}
