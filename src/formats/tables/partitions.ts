import { unescape } from "node:querystring";
import { MalformedRow } from "../reading/rows.ts";
import type { Row, Table } from "../reading/table.ts";

const PARTITION = /^(\w+)=(.*)$/;
/** As Spark and DuckDB name the folder of rows that have no value. */
const NO_VALUE = /^(?:__HIVE_DEFAULT_PARTITION__|NULL)$/;

/** Hive partitions: a folder such as `date=2020-01-01` gives every row below it that column. */
export function withPartitions(table: Table, path: string): Table {
  const values = new Map<string, string>();
  for (const folder of path.split("/").slice(0, -1)) {
    const [, name, value] = PARTITION.exec(folder) ?? [];
    if (name && !table.columns.includes(name))
      values.set(name, NO_VALUE.test(value) ? "" : unescape(value));
  }
  if (values.size === 0) return table;
  const cells = [...values.values()];
  const extended = (row: Row): Row => row.slice(0, table.columns.length).concat(cells);
  return {
    layout: table.layout,
    columns: [...table.columns, ...values.keys()],
    firstRows: table.firstRows.map(extended),
    async *rows(reader) {
      for await (const { rows, lines } of table.rows(reader)) {
        yield {
          lines,
          rows: rows.map((row) => (row instanceof MalformedRow ? row : extended(row))),
        };
      }
    },
  };
}
