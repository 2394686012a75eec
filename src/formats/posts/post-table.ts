import type { Format } from "../format.ts";
import type { FileOption } from "../read-options.ts";
import type { Reading } from "../reading/reading.ts";
import type { Sample } from "../reading/sample.ts";
import type { Row, Table } from "../reading/table.ts";
import { filledCells, kindOfCells } from "../tables/cell-kinds.ts";
import { eachRow, flagAt, flagColumn, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, requireColumn, tableOf } from "../tables/columns.ts";
import { knownExportOf } from "../tables/known-exports.ts";
import { plainHeader } from "../tables/roles.ts";
import { eventTableOptions } from "../tables/table-options.ts";
import { timeColumn } from "../tables/time-column.ts";
import { timeColumnsOf } from "../tables/time-parts.ts";
import { withWholeIds } from "../tables/whole-ids.ts";
import { exportRules } from "./export-rules.ts";
import { ownerOf } from "./personal-export.ts";
import { isWatermark, WATERMARK } from "./stack-exchange.ts";
import { tagColumnsOf, tagReader } from "./tag-columns.ts";

/** The header of Folkscope's own exports, which must come back with every tag. */
const OWN_EXPORT = /^user,resource,tags?,time,title,url,description,publication/;

/** Columns of a personal collection that are known to name no user. */
const OF_A_BOOKMARK =
  /^(?:|id|key|folders?|collection|category|notes?|comments?|summary|highlights|type|year|domain|site|starred|favou?rite|(?:is)?(?:un|to)?read|(?:is)?archived?)$/;

/** Any table with columns for the resource and its tags, and for the user unless it is one person's. */
export const postTable: Format = {
  name: "table",
  readsTables: true,
  recognises(sample) {
    const { user, tag, tags } = columnsOf(sample);
    if (!sample.table || resourceColumn(sample) === undefined) return false;
    if (knownExportOf(sample.table.columns)) return true;
    const hasUser = (user ?? sample.options.user) !== undefined;
    return (tag ?? tags) !== undefined && (hasUser || isOnePersons(sample, sample.table));
  },
  isLastResort: (sample) =>
    (columnsOf(sample).user ?? sample.options.user) === undefined &&
    !knownExportOf(sample.table?.columns ?? []),
  takes: postTableOptions,
  read: readPostTable,
};

export function postTableOptions(sample: Sample): FileOption[] {
  return [...eventTableOptions(sample), "tagSeparator"];
}

/** In a list that is said to be one person's, a title is enough to tell the rows apart. */
function resourceColumn(sample: Sample): number | undefined {
  const { resource, url, title } = columnsOf(sample);
  return resource ?? url ?? (sample.options.user === undefined ? undefined : title);
}

/** A table of addresses is one person's, unless a column of unknown meaning could name users. */
function isOnePersons(sample: Sample, table: Table): boolean {
  const roles = columnsOf(sample);
  const headers = table.columns.map(plainHeader);
  const hasAddresses = roles.url !== undefined || headers.includes("doi");
  const { tag, tags } = tagColumnsOf(sample, table);
  const known = [...Object.values(roles), ...tag, ...tags];
  const couldNameUsers = (header: string, at: number): boolean => {
    if (known.includes(at) || OF_A_BOOKMARK.test(header)) return false;
    const kind = kindOfCells(filledCells(table.firstRows, at));
    return kind === "text" || kind === "number";
  };
  return hasAddresses && table.firstRows.length > 0 && !headers.some(couldNameUsers);
}

export async function readPostTable(reading: Reading): Promise<void> {
  const { records, options, sample } = reading;
  const table = tableOf(reading);
  const found = columnsOf(sample);
  const { user, title, url, description, posttitle, postdescription } = found;
  const [publication, isPrivate, shared] = (["publication", "private", "shared"] as const).map(
    (role) => (options.columns?.[role] ? found[role] : flagColumn(table, found[role])),
  );
  const rules = exportRules(reading, table);
  if (!rules.isKnown && options.user === undefined && !isOnePersons(sample, table))
    requireColumn(reading, user, "user");
  const resource = requireColumn(reading, resourceColumn(sample), "resource");
  const { tag, tags } = tagColumnsOf(sample, table);
  if (!rules.isKnown) requireColumn(reading, tag[0] ?? tags[0], "tag");
  const time = timeColumnsOf(table, found.time);
  const facts = { title, url, description, posttitle, postdescription, publication };
  const used = { user, resource, tag, tags, time, ...facts, private: isPrivate, shared };
  reading.usedColumns = noteColumns(reading, table, used, rules.columns);
  const owner = user === undefined ? ownerOf(reading) : "";
  const isOwnExport = OWN_EXPORT.test(table.columns.join());
  records.keepsTagsAsGiven = isOwnExport;

  const tagsOf =
    isOwnExport && tag.length === 1 && options.tagSeparator === undefined
      ? (row: Row) => [textAt(row, tag[0])]
      : await tagReader(reading, table, { tag, tags }, rules.tagSeparator);
  const timeOf = await timeColumn(reading, table, time);
  // `title` is the post's own. Only beside a column `posttitle` does it belong to the resource.
  const [ownTitle, ownDescription] = [posttitle ?? title, postdescription ?? description];
  const catalogued = (row: Row, column?: number, own?: number): string | undefined =>
    textAt(row, column) === textAt(row, own) ? undefined : textAt(row, column);
  // The rows of one post repeat its texts, which need to be passed on only once.
  const factColumns = Object.values(facts).filter((at) => at !== undefined);
  const postColumns = [user ?? resource, resource, ...factColumns, ...rules.columns];
  let described: Row = [];
  const isDescribed = (row: Row): boolean =>
    factColumns.length === 0 || postColumns.every((at) => row[at] === described[at]);

  const withIds = isOwnExport ? table : withWholeIds(table, [user, resource]);
  await eachRow(reading, withIds, (row) => {
    const isHidden = flagAt(row, isPrivate) === true || flagAt(row, shared) === false;
    if (isHidden && !options.includePrivate) return "private";
    const name = user === undefined ? owner : textAt(row, user);
    // A site's own export keeps the posts of users who have left.
    if (rules.isKnown && name === "") return "no user";
    const [key, allTags] = [rules.keyOf(row, resource), rules.completeTags(row, tagsOf(row))];
    if (rules.hasWatermarks && isWatermark(key)) return WATERMARK;
    if (!isHidden && isDescribed(row)) return records.post(name, key, allTags, timeOf(row));
    const fate = records.post(name, key, allTags, timeOf(row), {
      title: textAt(row, ownTitle),
      description: textAt(row, ownDescription),
      isPrivate: isHidden,
    });
    if (fate !== "kept") return fate;
    const catalogue = {
      title: catalogued(row, title, ownTitle),
      url: textAt(row, url),
      description: catalogued(row, description, ownDescription),
      isPublication: flagAt(row, publication) ?? rules.isPublication,
    };
    if (Object.values(catalogue).some((fact) => fact !== undefined && fact !== ""))
      records.resource(key, catalogue);
    described = row;
    return fate;
  });
}
