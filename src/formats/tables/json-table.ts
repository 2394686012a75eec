import { MAX_COLUMNS } from "../limits.ts";
import { requireMemory } from "../memory.ts";
import type { ReadOptions } from "../read-options.ts";
import { linesOf } from "../reading/lines.ts";
import { MalformedRow, quoted, ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Row, Table, TableReader } from "../reading/table.ts";
import { countLineBreaks, occurrences, wholeTextOf } from "../reading/text.ts";
import { findColumns } from "./columns.ts";

type JsonObject = Record<string, unknown>;

const BYTES_PER_VALUE = 48;

const KEY = /[{,]\s*("(?:[^"\\]|\\.){1,100}")\s*:/g;

/** JSON Lines, or one array of objects. The columns are the keys that the first objects have. */
export function jsonTable(
  start: string,
  lines: readonly string[],
  options: ReadOptions,
): Table | undefined {
  const isArray = /^\s*\[\s*\{/.test(start);
  if (!isArray && !/^\s*\{\s*"/.test(lines[0])) return undefined;
  const objects = isArray ? [] : lines.map(parseObject).filter(isObject);
  // The start of an array is no JSON by itself, so its keys are picked out of the text.
  const keys = isArray
    ? Array.from(start.matchAll(KEY), ([, key]) => key.slice(1, -1))
    : objects.flatMap(Object.keys);
  const columns = [...new Set([...keys, ...Object.values(options.columns ?? {})])];
  if (columns.length > MAX_COLUMNS) return undefined;
  return {
    layout: isArray ? "JSON" : "JSON Lines",
    columns,
    firstRows: objects.map((object) => cellsOf(object, columns)),
    async *rows(reader) {
      const toRow = rowMaker(columns);
      for await (const batch of isArray ? arrayItems(reader) : lineItems(reader)) {
        yield { lines: batch.lines, rows: batch.rows.map(toRow) };
      }
    },
  };
}

async function* lineItems(reader: TableReader): AsyncGenerator<Batch<unknown>> {
  for await (const { rows, lines } of linesOf(reader.text())) {
    yield { lines, rows: rows.map((line) => parseObject(line as string)) };
  }
}

async function* arrayItems(reader: TableReader): AsyncGenerator<Batch<unknown>> {
  reader.unit = "row";
  const source = reader.text();
  const text = await wholeTextOf(source);
  requireMemory(source.file, "as one JSON array", parsedBytes(text));
  let items: unknown[];
  try {
    items = JSON.parse(text) as unknown[];
  } catch (error) {
    throw badFile(source.file, `this is not valid JSON${placeOf(error as Error, text)}.`);
  }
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
