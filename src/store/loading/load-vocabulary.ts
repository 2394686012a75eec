import { appended, shared } from "../../basics/shared-arrays.ts";
import { appendTexts, textAt, type TextColumn } from "../../basics/text-column.ts";
import type { Vocabulary } from "../../folksonomy/columns.ts";
import { sizeOf } from "../../folksonomy/folksonomy.ts";
import { Names, type NamesData } from "../../folksonomy/names.ts";
import { noPostTexts } from "../../folksonomy/post-texts.ts";
import { MAX_CHARACTERS } from "../../folksonomy/words.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { integers, loadColumns, texts, type RowRange } from "./load-columns.ts";

/** Computations read only this many characters of a title or description. */
export const MAX_TEXT_LENGTH: number = MAX_CHARACTERS;

export const HAS_LONG_TEXT: string =
  "(coalesce(octet_length(title), 0) + coalesce(octet_length(description), 0) > 8000)";

/** A data set's names. Given those of an earlier version, it reads only the ones added since. */
export async function loadVocabulary(
  client: Queryable,
  dataset: Dataset,
  earlier?: Vocabulary,
): Promise<Vocabulary> {
  const known = earlier ? sizeOf(earlier) : { users: 0, tags: 0, resources: 0 };
  const loadNames = async (table: "users" | "tags"): Promise<NamesData> =>
    namesAfter(earlier?.[table], await loadNameColumn(client, dataset, table, known[table]));

  const ids = idRange(dataset, "resources", known.resources);
  const resources = await loadColumns(
    client,
    { ...ids, isLong: HAS_LONG_TEXT },
    {
      id: integers("id"),
      key: texts("key"),
      title: texts(`left(title, ${MAX_TEXT_LENGTH})`),
      description: texts(`left(description, ${MAX_TEXT_LENGTH})`),
      isPublication: integers("is_publication::int"),
    },
  );
  const isPublication = new Uint8Array(ids.end - ids.start);
  resources.id.forEach((id, row) => (isPublication[id - ids.start] = resources.isPublication[row]));
  return {
    users: await loadNames("users"),
    tags: await loadNames("tags"),
    resources: namesAfter(earlier?.resources, byId(resources.key, resources.id, ids)),
    titles: textsAfter(earlier?.titles, byId(resources.title, resources.id, ids)),
    descriptions: textsAfter(earlier?.descriptions, byId(resources.description, resources.id, ids)),
    isPublication: appended(earlier?.isPublication ?? shared(Uint8Array, 0), isPublication),
    // They are read with the posts.
    postTexts: earlier?.postTexts ?? noPostTexts(),
  };
}

/** The name of each user or tag from the id `start` on. */
export async function loadNameColumn(
  client: Queryable,
  dataset: Dataset,
  table: "users" | "tags",
  start: number = 0,
): Promise<TextColumn> {
  const ids = idRange(dataset, table, start);
  const rows = await loadColumns(client, ids, { id: integers("id"), name: texts("name") });
  return byId(rows.name, rows.id, ids);
}

type IdRange = RowRange & { readonly start: number };

function idRange(dataset: Dataset, table: "users" | "tags" | "resources", start: number): IdRange {
  const ends = {
    users: dataset.nextUserId,
    tags: dataset.nextTagId,
    resources: dataset.nextResourceId,
  };
  return { table, dataset, orderBy: ["id"], start, end: ends[table] };
}

/** One text for each id in the range: an empty one where the id's row has been deleted. */
function byId(column: TextColumn, ids: Int32Array, { start, end }: IdRange): TextColumn {
  if (ids.length === end - start) return column;
  const offsets = shared(Int32Array, end - start + 1);
  for (let id = start, row = 0; id < end; id++) {
    if (ids[row] === id) row++;
    offsets[id - start + 1] = column.offsets[row];
  }
  return { offsets, bytes: column.bytes };
}

function namesAfter(earlier: NamesData | undefined, added: TextColumn): NamesData {
  return (earlier ? new Names(earlier).with(allTexts(added)) : Names.ofColumn(added)).data;
}

function textsAfter(earlier: TextColumn | undefined, added: TextColumn): TextColumn {
  return earlier ? appendTexts(earlier, allTexts(added)) : added;
}

function allTexts(column: TextColumn): string[] {
  return Array.from({ length: column.offsets.length - 1 }, (_, index) => textAt(column, index));
}
