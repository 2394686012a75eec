/** A table of results, which each format in `render-table.ts` presents in its own way. */
export interface Table {
  readonly caption: string;
  readonly columns: readonly TableColumn[];
  readonly rows: readonly (readonly Cell[])[];
  /** How many leading columns divide the rows into sections, such as data sets, each with its own best. */
  readonly sectionColumns?: number;
  /** Sentences under the table, such as what a mark means. CSV has no place for them. */
  readonly notes?: readonly string[];
}

export interface TableColumn {
  readonly title: string;
  /** A heading over neighbouring columns that share it. Only LaTeX shows it. */
  readonly group?: string;
  /** Decimal places for readers. CSV and JSON keep every digit. */
  readonly digits?: number;
  /** In place of `digits`, for values of very different sizes, such as 0.000412 beside 31.5. */
  readonly significantDigits?: number;
  /** Which end of the column is marked as best. */
  readonly best?: "highest" | "lowest";
}

export type Cell = string | number | Estimate | null;

export interface Estimate {
  readonly value: number;
  /** The standard deviation of the values whose mean this is. */
  readonly deviation?: number | null;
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

export function rounded(value: number, { digits, significantDigits }: TableColumn): string {
  if (significantDigits !== undefined)
    return value.toLocaleString("en", {
      minimumSignificantDigits: significantDigits,
      maximumSignificantDigits: significantDigits,
      useGrouping: false,
    });
  if (digits === undefined) return String(value);
  // A value that rounds to zero keeps no sign.
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** The table cut wherever a cell of its `sectionColumns` changes. */
export function sectionsOf(table: Table): Table[] {
  const sections: (readonly Cell[])[][] = [];
  for (const row of table.rows) {
    const section = sections.at(-1);
    const heading = row.slice(0, table.sectionColumns ?? 0);
    if (section && heading.every((cell, column) => cell === section[0][column])) section.push(row);
    else sections.push([row]);
  }
  return sections.map((rows) => ({ ...table, rows }));
}

/** For each row, the `bestPrinted` of its section. */
export function bestByRow(table: Table): (string | undefined)[][] {
  return sectionsOf(table).flatMap((section) => {
    const best = bestPrinted(section);
    return section.rows.map(() => best);
  });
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
