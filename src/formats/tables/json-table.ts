import { MAX_COLUMNS } from "../limits.ts";
import { givenColumns, type ReadOptions } from "../read-options.ts";
import { linesOf } from "../reading/lines.ts";
import { requireHeap } from "../reading/require-heap.ts";
import { MalformedRow, quoted, ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Row, Table, TableReader } from "../reading/table.ts";
import { countLineBreaks, occurrences, wholeTextOf } from "../reading/text.ts";
import { findColumns, positionOf } from "./columns.ts";

type JsonObject = Record<string, unknown>;

const BYTES_PER_VALUE = 48;

const KEY = /[{,]\s*("(?:[^"\\]|\\.){1,100}")\s*:/g;

/** An API's answer has its rows under a key such as these. */
const WRAPPED_ARRAY = /"(results|items|data|rows|records|bookmarks|posts)"\s*:\s*(?=\[\s*\{)/;
const FIRST_OBJECTS = 500;
const TRIED_ENDS = 20;

/** JSON Lines, or one array of objects. The columns are the keys that the first objects have. */
export function jsonTable(
  start: string,
  lines: readonly string[],
  options: ReadOptions,
): Table | undefined {
  const array = arrayIn(start, lines);
  const isArray = array !== undefined;
  if (!isArray && !/^\s*\{\s*"/.test(lines[0])) return undefined;
  const items = isArray ? firstItems(array.text) : lines.map(parseObject);
  const objects = items.filter(isObject);
  // By default pandas writes one object with a member for each column, which is no row.
  const isNested = (object: JsonObject): boolean =>
    Object.values(object).every((value) => typeof value === "object");
  if (!isArray && objects.length === 1 && isNested(objects[0])) return undefined;
  // If not even one object can be parsed, the keys are picked out of the text.
  const keys =
    isArray && objects.length === 0
      ? Array.from(array.text.matchAll(KEY), ([, key]) => key.slice(1, -1))
      : objects.flatMap(Object.keys);
  // A key may be in none of the first objects, so one that the user names is taken on trust.
  const given = givenColumns(options).map(([, name]) => name);
  const found = [...new Set(keys)];
  const columns = [...new Set([...found, ...given.filter((name) => positionOf(name, found) < 0)])];
  if (columns.length > MAX_COLUMNS) return undefined;
  return {
    layout: isArray ? "JSON" : "JSON Lines",
    columns,
    firstRows: objects.slice(0, FIRST_OBJECTS).map((object) => cellsOf(object, columns)),
    async *rows(reader) {
      const toRow = rowMaker(columns);
      for await (const batch of isArray ? arrayItems(reader, array.key) : lineItems(reader)) {
        yield { lines: batch.lines, rows: batch.rows.map(toRow) };
      }
    },
  };
}

/** The text from the array's start on, and its key if it stands in an object. */
function arrayIn(
  start: string,
  lines: readonly string[],
): { text: string; key?: string } | undefined {
  if (/^\s*\[\s*\{/.test(start)) return { text: start };
  const match = /^\s*\{/.test(start) ? WRAPPED_ARRAY.exec(start) : null;
  if (!match) return undefined;
  const first = parseObject(lines[0]);
  if (isObject(first)) {
    const { tag, tags, user } = findColumns(Object.keys(first), {});
    const isRow = lines.length > 1 || (tag ?? tags ?? user) !== undefined;
    if (isRow) return undefined;
  }
  return { text: start.slice(match.index + match[0].length), key: match[1] };
}

/** The start of an array is no JSON by itself, so it is closed after one of its last objects. */
function firstItems(text: string): unknown[] {
  const ends = Array.from(text.matchAll(/\}(?=\s*(?:,\s*\{|\]))/g), ({ index }) => index + 1);
  for (const end of ends.slice(-TRIED_ENDS).reverse()) {
    const items = parseObject(`${text.slice(0, end)}]`);
    if (Array.isArray(items)) return items;
  }
  return [];
}

async function* lineItems(reader: TableReader): AsyncGenerator<Batch<unknown>> {
  for await (const { rows, lines } of linesOf(reader.text())) {
    yield { lines, rows: rows.map((line) => parseObject(line as string)) };
  }
}

async function* arrayItems(reader: TableReader, key?: string): AsyncGenerator<Batch<unknown>> {
  reader.unit = "row";
  const source = reader.text();
  const text = await wholeTextOf(source);
  requireHeap(source.file, "as one JSON array", parsedBytes(text));
  let whole: unknown;
  try {
    whole = JSON.parse(text);
  } catch (error) {
    const cause = /[\]}]/.test(text.trimEnd().slice(-1)) ? "" : " It seems to be cut off.";
    throw badFile(source.file, `this is not valid JSON${placeOf(error as Error, text)}.${cause}`);
  }
  const items = key === undefined ? whole : (whole as JsonObject)[key];
  if (!Array.isArray(items)) throw badFile(source.file, "its rows are nested too deep to be read.");
  for (let start = 0; start < items.length; start += ROWS_IN_BATCH) {
    const rows = items.slice(start, start + ROWS_IN_BATCH);
    yield { rows, lines: rows.map((_, index) => start + index + 1) };
  }
}

/** At most what parsing takes of the heap: a copy of the text, and room for each value. */
function parsedBytes(json: string): number {
  const values = occurrences(json, ",") + occurrences(json, "{") + occurrences(json, "[");
  return 2 * json.length + BYTES_PER_VALUE * values;
}

/** A key that turns up late, and would have been read had it come early, must not go unnoticed. */
function rowMaker(columns: readonly string[]): (item: unknown) => Row | MalformedRow {
  const harmless = new Set(columns);
  const roles = findColumns(columns, {});
  return (item) => {
    if (!isObject(item)) return new MalformedRow("this is not a JSON object.");
    for (const key in item) {
      if (harmless.has(key)) continue;
      const role = Object.keys(findColumns([key], {})).find((found) => !(found in roles));
      if (role) {
        const fix = `To read it, use --columns ${role}=${key}.`;
        return new MalformedRow(`the key ${quoted(key)} is in none of the first rows. ${fix}`);
      }
      harmless.add(key);
    }
    return cellsOf(item, columns);
  };
}

function cellsOf(object: JsonObject, columns: readonly string[]): Row {
  return columns.map((key) => (Object.hasOwn(object, key) ? object[key] : undefined));
}

function parseObject(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The parser's own message quotes the text around the flaw, which may be a private bookmark. */
function placeOf({ message }: Error, text: string): string {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return `, from line ${countLineBreaks(text.slice(0, +position)) + 1} on`;
  return `: ${message.replace(/^(Unexpected token '.'),.*/s, "$1")}`;
}
