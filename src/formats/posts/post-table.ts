import type { Format } from "../format.ts";
import type { Reading } from "../reading/reading.ts";
import type { Row, Table } from "../reading/table.ts";
import { eachRow, flagAt, flagColumn, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, requireColumn, tableOf } from "../tables/columns.ts";
import { tagLists } from "../tables/tag-lists.ts";
import { timeColumn } from "../tables/time-column.ts";

/** The header of Folkscope's own exports, which must come back with every tag. */
const OWN_EXPORT = /^user,resource,tags?,time,title,url,description,publication/;

/** Any table with columns for the user, the resource and one tag or a list of them. */
export const postTable: Format = {
  name: "table",
  recognises(sample) {
    const { user, resource, url, tag, tags } = columnsOf(sample);
    return [user ?? sample.options.user, resource ?? url, tag ?? tags].every(
      (at) => at !== undefined,
    );
  },
  read: readPostTable,
};

export async function readPostTable(reading: Reading): Promise<void> {
  const { records, options } = reading;
  const table = tableOf(reading);
  const found = columnsOf(reading.sample);
  const { time, title, url, description, posttitle, postdescription } = found;
  const [publication, isPrivate, shared] = [found.publication, found.private, found.shared].map(
    (column) => flagColumn(table, column),
  );
  const user = options.user ? found.user : requireColumn(reading, found.user, "user");
  const resource = requireColumn(reading, found.resource ?? url, "resource");
  const tag = options.columns?.tags === undefined ? found.tag : undefined;
  const tags = tag === undefined ? requireColumn(reading, found.tags, "tag") : undefined;
  noteColumns(reading, table, {
    user,
    resource,
    tag,
    tags,
    time,
    title,
    url,
    description,
    posttitle,
    postdescription,
    publication,
    private: isPrivate,
    shared,
  });
  if (OWN_EXPORT.test(table.columns.join())) records.automaticTag = undefined;

  const tagsOf = await tagsColumn(reading, table, tag, tags);
  const timeOf = await timeColumn(reading, table, time);
  // A title is its post's, unless the table has a column for that beside it.
  const [ownTitle, ownDescription] = [posttitle ?? title, postdescription ?? description];
  const factColumns = [title, url, description, posttitle, postdescription, publication].filter(
    (at) => at !== undefined,
  );
  const rowColumns =
    user === undefined ? [resource, ...factColumns] : [user, resource, ...factColumns];
  let described: Row = [];
  const isDescribed = (row: Row): boolean =>
    factColumns.length === 0 || rowColumns.every((at) => row[at] === described[at]);
  const catalogued = (row: Row, column?: number, own?: number): string | undefined =>
    textAt(row, column) === textAt(row, own) ? undefined : textAt(row, column);

  await eachRow(reading, table, (row) => {
    const isHidden = flagAt(row, isPrivate) === true || flagAt(row, shared) === false;
    if (isHidden && !options.includePrivate) return "private";
    const key = textAt(row, resource);
    const name = user === undefined ? (options.user ?? "") : textAt(row, user);
    if (!isHidden && isDescribed(row)) return records.post(name, key, tagsOf(row), timeOf(row));
    const fate = records.post(name, key, tagsOf(row), timeOf(row), {
      title: textAt(row, ownTitle),
      description: textAt(row, ownDescription),
      isPrivate: isHidden,
    });
    if (fate !== "kept") return fate;
    const facts = {
      title: catalogued(row, title, ownTitle),
      url: textAt(row, url),
      description: catalogued(row, description, ownDescription),
      isPublication: flagAt(row, publication),
    };
    if (Object.values(facts).some((fact) => fact !== undefined && fact !== ""))
      records.resource(key, facts);
    described = row;
    return fate;
  });
}

async function tagsColumn(
  reading: Reading,
  table: Table,
  tag: number | undefined,
  tags: number | undefined,
): Promise<(row: Row) => string[]> {
  const list = tags ?? (reading.options.tagSeparator === undefined ? undefined : tag);
  return list === undefined ? (row) => [textAt(row, tag)] : tagLists(reading, table, list);
}
