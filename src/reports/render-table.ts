import { csvTable } from "./csv-table.ts";
import { latexTable } from "./latex-table.ts";
import type { Table } from "./table.ts";
import { textTable } from "./text-table.ts";

const RENDERERS = {
  TEXT: textTable,
  CSV: csvTable,
  JSON: jsonTable,
  LATEX: latexTable,
  CELLS: (table: Table): string => JSON.stringify(table),
};

export type TableFormat = keyof typeof RENDERERS;

export function renderTable(table: Table, format: TableFormat): string {
  return RENDERERS[format](table);
}

/** Each row is an object whose keys are the columns' titles. */
function jsonTable({ caption, columns, rows, notes = [] }: Table): string {
  const records = rows.map((row) =>
    Object.fromEntries(columns.map(({ title }, index) => [title, row[index]])),
  );
  return `${JSON.stringify({ caption, rows: records, notes }, null, 2)}\n`;
}
