/**
 * Why a row cannot be read. A parser hands it over in the row's place, and code that interprets a
 * row throws it. Either way it stops the import, unless the user allows skipping such rows.
 */
export class MalformedRow extends Error {}

/** Rows travel in batches, since awaiting each one would cost more than parsing it. */
export interface Batch<Row> {
  readonly rows: (Row | MalformedRow)[];
  /** The line on which each row starts. */
  readonly lines: number[];
}

/** The size of a batch, for sources that do not arrive in pieces of their own. */
export const ROWS_IN_BATCH = 4_000;

export type Batches<Row> = AsyncIterable<Batch<Row>> | Iterable<Batch<Row>>;

export function addRow<Row>(batch: Batch<Row>, row: Row | MalformedRow, line: number): void {
  batch.rows.push(row);
  batch.lines.push(line);
}

/** What `interpret` makes of a row, or why it is malformed. */
export function attempt<Row, Result>(
  interpret: (row: Row) => Result,
  row: Row,
): Result | MalformedRow {
  try {
    return interpret(row);
  } catch (error) {
    if (error instanceof MalformedRow) return error;
    throw error;
  }
}

/** Looks at well-formed rows before they are read, until `look` has seen enough and returns true. */
export async function survey<Row>(
  batches: Batches<Row>,
  look: (row: Row) => boolean,
): Promise<void> {
  for await (const { rows } of batches) {
    if (rows.some((row) => !(row instanceof MalformedRow) && attempt(look, row) === true)) return;
  }
}

/** The fields of a line that has no quoting, of which there must be `count`. */
export function fieldsOf(line: string, separator: string, count: number): string[] {
  const fields = splitAt(line, separator);
  while (fields.length > count && fields.at(-1)?.trim() === "") fields.pop();
  if (fields.length !== count) throw wrongFieldCount(fields.length, count);
  return fields;
}

/** The line as it was before R or a spreadsheet put quotes around every field. */
export function withoutQuotes(line: string, separator: string): string {
  const between = `"${separator}"`;
  if (line[0] !== '"' || !line.endsWith('"') || !line.includes(between)) return line;
  return line.slice(1, -1).replaceAll(between, separator).replaceAll('""', '"');
}

export function wrongFieldCount(found: number, expected: number): MalformedRow {
  const fields = found === 1 ? "field" : "fields";
  return new MalformedRow(`the row has ${found} ${fields} where ${expected} were expected.`);
}

/** Equal to `text.split(separator)`, and twice as fast on short lines. */
export function splitAt(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    parts.push(text.slice(start, end));
    start = end + separator.length;
  }
  parts.push(text.slice(start));
  return parts;
}

/** A value from a file, short enough for a message and with its control characters escaped. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}
