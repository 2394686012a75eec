/** A table of results, which each format in `render-table.ts` presents in its own way. */
export interface Table {
  readonly caption: string;
  readonly columns: readonly TableColumn[];
  readonly rows: readonly (readonly Cell[])[];
  /** Sentences under the table, such as what a mark means. CSV has no place for them. */
  readonly notes?: readonly string[];
}

export interface TableColumn {
  readonly title: string;
  /** Decimal places for readers. CSV and JSON keep every digit. */
  readonly digits?: number;
  /** Which end of the column is marked as best. */
  readonly best?: "highest" | "lowest";
}

export type Cell = string | number | Estimate | null;

export interface Estimate {
  readonly value: number;
  readonly interval?: { readonly low: number; readonly high: number } | null;
  /** Whether the value differs significantly from what the table's notes name. */
  readonly isSignificant?: boolean | null;
}

export function estimateOf(cell: Cell): Estimate | undefined {
  if (typeof cell === "number") return { value: cell };
  return typeof cell === "string" || cell === null ? undefined : cell;
}

export function isNumeric(table: Table, column: number): boolean {
  return table.rows.some((row) => estimateOf(row[column]));
}

export function rounded(value: number, { digits }: TableColumn): string {
  if (digits === undefined) return String(value);
  // A value that rounds to zero keeps no sign.
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** For each column, its best value as printed, so that values which look equal are marked alike. */
export function bestPrinted({ columns, rows }: Table): (string | undefined)[] {
  return columns.map((column, index) => {
    const values = rows.flatMap((row) => estimateOf(row[index])?.value ?? []);
    if (!column.best || values.length < 2) return undefined;
    const pick = column.best === "highest" ? Math.max : Math.min;
    return rounded(
      values.reduce((best, value) => pick(best, value)),
      column,
    );
  });
}
