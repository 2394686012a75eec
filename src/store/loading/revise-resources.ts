import { shared, sharedCopy } from "../../basics/shared-arrays.ts";
import type { TextColumn } from "../../basics/text-column.ts";
import type { Vocabulary } from "../../folksonomy/columns.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { MAX_TEXT_LENGTH } from "./load-vocabulary.ts";

interface Facts {
  readonly id: number;
  readonly title: string;
  readonly description: string;
  readonly isPublication: boolean;
}

/** The vocabulary with the present titles, descriptions and kinds of these resources. */
export async function reviseResources(
  client: Queryable,
  dataset: Dataset,
  vocabulary: Vocabulary,
  ids: readonly number[],
): Promise<Vocabulary> {
  if (ids.length === 0) return vocabulary;
  const { rows } = await client.query<Facts>(
    `SELECT id, left(coalesce(title, ''), $3) AS title, left(coalesce(description, ''), $3) AS description,
       is_publication AS "isPublication"
     FROM resources WHERE dataset_id = $1 AND id = ANY($2) ORDER BY id`,
    [dataset.id, ids, MAX_TEXT_LENGTH],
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

/** A copy, since earlier versions still read the column. The rows are in the order of their ids. */
function withTexts(
  from: TextColumn,
  rows: readonly Facts[],
  fact: "title" | "description",
): TextColumn {
  const offsets = shared(Int32Array, from.offsets.length);
  const pieces: Uint8Array[] = [];
  let next = 0;
  const keepUpTo = (id: number): void => {
    const shift = offsets[next] - from.offsets[next];
    pieces.push(from.bytes.subarray(from.offsets[next], from.offsets[id]));
    for (; next < id; next++) offsets[next + 1] = from.offsets[next + 1] + shift;
  };
  for (const row of rows) {
    keepUpTo(row.id);
    const text = Buffer.from(row[fact]);
    pieces.push(text);
    offsets[++next] = offsets[row.id] + text.length;
  }
  keepUpTo(offsets.length - 1);
  return { offsets, bytes: sharedCopy(Uint8Array, Buffer.concat(pieces)) };
}
