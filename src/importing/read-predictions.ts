import type { PredictedList } from "../evaluation/predictions.ts";
import { linesOf } from "../formats/reading/lines.ts";
import { Reading } from "../formats/reading/reading.ts";
import { fieldsOf, MalformedRow, quoted, type Batches } from "../formats/reading/rows.ts";
import { mostly } from "../formats/reading/sample.ts";
import { badFile } from "../formats/reading/source-file.ts";
import type { Row, Table } from "../formats/reading/table.ts";
import { sampleOf } from "../formats/sample-of.ts";
import { textAt } from "../formats/tables/cells.ts";
import { columnsOf } from "../formats/tables/columns.ts";
import { plainHeader } from "../formats/tables/roles.ts";
import { tagLists } from "../formats/tables/tag-lists.ts";
import { findFiles } from "./find-files.ts";
import { Scratch } from "./scratch.ts";

/** `user|the post's tags|the recommended tags` */
const TAGREC_RESULT = /^[^|]+\|[^|]*\|[^|]*$/;

/** Reads the recommendations of another program: a table, or a result file of TagRec. */
export async function readPredictions(path: string): Promise<PredictedList[]> {
  const scratch = new Scratch();
  try {
    const files = await findFiles([path], scratch);
    if (files.length !== 1)
      throw badFile({ path }, `predictions are one file, not ${files.length}.`);
    const sample = await sampleOf(files[0].file, {});
    const reading = new Reading(sample, {
      site: undefined,
      write: async () => {},
      onProgress: () => {},
      companion: async () => undefined,
    });
    const { user, tag, tags } = columnsOf(sample);
    if (sample.table && user !== undefined && (tag ?? tags) !== undefined) {
      return await listsOfTable(reading, sample.table);
    }
    if (mostly(sample.lines, TAGREC_RESULT)) return await listsOfTagRec(reading);
    throw badFile({ path }, "predictions need the columns user, resource, and tag or tags.");
  } finally {
    await scratch.remove();
  }
}

/** Rows of one post are ordered by a column `rank`, else by `score`, else as they stand. */
async function listsOfTable(reading: Reading, table: Table): Promise<PredictedList[]> {
  const { user, resource, url, tag, tags } = columnsOf(reading.sample);
  const tagsOf =
    tags === undefined ? (row: Row) => [textAt(row, tag)] : await tagLists(reading, table, tags);
  const placeOf = placeReader(table);
  const posts = new Map<
    string,
    Omit<PredictedList, "tags"> & { rows: { place: number; tags: string[] }[] }
  >();
  await each(reading, table.rows(reading), (row) => {
    const post = {
      user: textAt(row, user).trim(),
      resource: textAt(row, resource ?? url).trim() || null,
    };
    const key = JSON.stringify(post);
    if (!posts.has(key)) posts.set(key, { ...post, rows: [] });
    posts.get(key)?.rows.push({ place: placeOf(row), tags: tagsOf(row) });
  });
  return Array.from(posts.values(), ({ rows, ...post }) => ({
    ...post,
    tags: rows.sort((left, right) => left.place - right.place).flatMap((row) => row.tags),
  }));
}

function placeReader({ columns }: Table): (row: Row) => number {
  const find = (names: RegExp): number =>
    columns.findIndex((name) => names.test(plainHeader(name)));
  const rank = find(/^(?:rank|position)$/);
  const column = rank >= 0 ? rank : find(/score$|^(?:prediction|probability|weight|rating)$/);
  if (column < 0) return () => 0;
  return (row) => {
    const text = textAt(row, column).trim();
    const value = text === "" ? NaN : Number(text.replace(",", "."));
    if (Number.isNaN(value))
      throw new MalformedRow(`the ${columns[column]} ${quoted(text)} is no number.`);
    return column === rank ? value : -value;
  };
}

async function listsOfTagRec(reading: Reading): Promise<PredictedList[]> {
  const lists: PredictedList[] = [];
  await each(reading, linesOf(reading.text()), (line) => {
    const [user, , tags] = fieldsOf(line, "|", 3);
    lists.push({ user, tags: tags.split(",") });
  });
  return lists;
}

/** No row may be skipped, since that would change the scores. */
async function each<Item>(
  reading: Reading,
  batches: Batches<Item>,
  use: (row: Item) => void,
): Promise<void> {
  for await (const { rows, lines } of batches) {
    for (const [index, row] of rows.entries()) {
      try {
        if (row instanceof MalformedRow) throw row;
        use(row);
      } catch (error) {
        throw error instanceof MalformedRow
          ? badFile(reading.file, error.message, `${reading.unit} ${lines[index]}`)
          : error;
      }
    }
  }
}
