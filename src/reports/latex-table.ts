import { printable } from "./printable.ts";
import {
  bestPrinted,
  estimateOf,
  isNumeric,
  rounded,
  type Cell,
  type Table,
  type TableColumn,
} from "./table.ts";

const SPELLED_OUT: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, these would be read as part of the line break before them.
  "[": "{[}",
  "*": "{*}",
  "≤": "$\\le$",
  "≥": "$\\ge$",
};

/** A `table` environment for the booktabs and graphicx packages, with best values in bold. */
export function latexTable(table: Table): string {
  const best = bestPrinted(table);
  const bold = best.some(Boolean) ? ["The best values are bold."] : [];
  const alignments = table.columns.map((_, index) => (isNumeric(table, index) ? "r" : "l"));
  return [
    "% Needs \\usepackage{booktabs,graphicx}",
    "\\begin{table}",
    "  \\centering\\small",
    `  \\caption{${escaped([table.caption, ...bold, ...(table.notes ?? [])].join(" "))}}`,
    // Shrinks a table that is wider than the text, and no other.
    "  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `  \\begin{tabular}{${alignments.join("")}}`,
    "    \\toprule",
    line(table.columns.map(({ title }) => escaped(title))),
    "    \\midrule",
    ...table.rows.flatMap((row) => {
      const values = row.map((cell, index) => valueOf(cell, table.columns[index], best[index]));
      // Beside their values, intervals would make the table wider than a page.
      const intervals = row.map((cell, index) => intervalOf(cell, table.columns[index]));
      return intervals.some(Boolean) ? [`${line(values)}[-2pt]`, line(intervals)] : line(values);
    }),
    "    \\bottomrule",
    "  \\end{tabular}}",
    "\\end{table}\n",
  ].join("\n");
}

function line(cells: readonly string[]): string {
  return `    ${cells.join(" & ")} \\\\`;
}

function valueOf(cell: Cell, column: TableColumn, best: string | undefined): string {
  const estimate = estimateOf(cell);
  if (!estimate) return typeof cell === "string" ? escaped(cell) : "--";
  const digits = rounded(estimate.value, column);
  const mark = estimate.isSignificant ? "\\rlap{$^{*}$}" : "";
  return `$${digits === best ? `\\mathbf{${digits}}` : digits}$${mark}`;
}

function intervalOf(cell: Cell, column: TableColumn): string {
  const { interval } = estimateOf(cell) ?? {};
  if (!interval) return "";
  return `{\\scriptsize $[${rounded(interval.low, column)}, ${rounded(interval.high, column)}]$}`;
}

function escaped(text: string): string {
  return printable(text).replace(
    /[\\~^<>|[*≤≥&%$#_{}]/g,
    (sign) => SPELLED_OUT[sign] ?? `\\${sign}`,
  );
}
