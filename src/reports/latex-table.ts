import { printable } from "./printable.ts";
import { bestPrinted, estimateOf, isNumeric, rounded, type Cell, type Table } from "./table.ts";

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

/** A `table` environment for the booktabs package, with best values in bold. */
export function latexTable(table: Table): string {
  const best = bestPrinted(table);
  const line = (cells: readonly string[]): string => `    ${cells.join(" & ")} \\\\`;
  const cell = (content: Cell, index: number): string => {
    const estimate = estimateOf(content);
    if (!estimate) return typeof content === "string" ? escaped(content) : "--";
    const { value, interval, isSignificant } = estimate;
    const number = (value: number): string => rounded(value, table.columns[index]);
    const body = number(value) === best[index] ? `\\mathbf{${number(value)}}` : number(value);
    const range = interval
      ? ` {\\scriptsize $[${number(interval.low)}, ${number(interval.high)}]$}`
      : "";
    return `$${body}$${isSignificant ? "\\rlap{$^{*}$}" : ""}${range}`;
  };
  const bold = best.some(Boolean) ? ["The best values are bold."] : [];
  return [
    "% Needs \\usepackage{booktabs}",
    "\\begin{table}",
    "  \\centering",
    `  \\caption{${escaped([table.caption, ...bold, ...(table.notes ?? [])].join(" "))}}`,
    `  \\begin{tabular}{${table.columns.map((_, index) => (isNumeric(table, index) ? "r" : "l")).join("")}}`,
    "    \\toprule",
    line(table.columns.map(({ title }) => escaped(title))),
    "    \\midrule",
    ...table.rows.map((row) => line(row.map(cell))),
    "    \\bottomrule",
    "  \\end{tabular}",
    "\\end{table}\n",
  ].join("\n");
}

function escaped(text: string): string {
  return printable(text).replace(
    /[\\~^<>|[*≤≥&%$#_{}]/g,
    (sign) => SPELLED_OUT[sign] ?? `\\${sign}`,
  );
}
