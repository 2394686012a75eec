import { printable } from "./printable.ts";
import {
  bestPrinted,
  estimateOf,
  isNumeric,
  rounded,
  sectionsOf,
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
  "±": "$\\pm$",
  β: "$\\beta$",
  "≥": "$\\ge$",
};

/** A `table` environment for the booktabs and graphicx packages, with best values in bold. */
export function latexTable(table: Table): string {
  const sections = sectionsOf(table);
  const bold = sections.some((section) => bestPrinted(section).some(Boolean))
    ? ["The best values are bold."]
    : [];
  const alignments = table.columns.map((_, index) => (isNumeric(table, index) ? "r" : "l"));
  return [
    "% Needs \\usepackage{booktabs,graphicx}",
    "\\begin{table}",
    "  \\centering\\small",
    `  \\caption{${escaped([table.caption, ...bold].join(" "))}}`,
    // Shrinks a table that is wider than the text, and no other.
    "  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `  \\begin{tabular}{${alignments.join("")}}`,
    "    \\toprule",
    ...groupHeadings(table),
    line(table.columns.map(({ title }) => escaped(title))),
    ...sections.flatMap((section) => ["    \\midrule", ...bodyOf(section)]),
    "    \\bottomrule",
    "  \\end{tabular}}",
    ...(table.notes?.length
      ? [
          `  \\par\\smallskip\\parbox{\\linewidth}{\\footnotesize ${escaped(table.notes.join(" "))}}`,
        ]
      : []),
    "\\end{table}\n",
  ].join("\n");
}

function groupHeadings({ columns }: Table): string[] {
  if (columns.every(({ group }) => group === undefined)) return [];
  const starts = [...columns.keys()].filter(
    (index) => index === 0 || columns[index].group !== columns[index - 1].group,
  );
  const spans = starts.map((start, index) => ({
    group: columns[start].group,
    start,
    end: starts[index + 1] ?? columns.length,
  }));
  const headings = spans.map(
    ({ group = "", start, end }) => `\\multicolumn{${end - start}}{c}{${escaped(group)}}`,
  );
  const rules = spans.flatMap(({ group, start, end }) =>
    group === undefined ? [] : `\\cmidrule(lr){${start + 1}-${end}}`,
  );
  return [line(headings), `    ${rules.join(" ")}`];
}

function bodyOf(section: Table): string[] {
  const { columns, rows } = section;
  const best = bestPrinted(section);
  return rows.flatMap((row) => {
    const values = row.map((cell, index) => valueOf(cell, columns[index], best[index]));
    // Deviations and intervals go below their values, since beside them the table would be wider
    // than a page.
    const below = [deviationOf, intervalOf]
      .map((write) => row.map((cell, index) => write(cell, columns[index])))
      .filter((cells) => cells.some(Boolean));
    return [values, ...below].map(
      (cells, index) => line(cells) + (index < below.length ? "[-2pt]" : ""),
    );
  });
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

function deviationOf(cell: Cell, column: TableColumn): string {
  const { deviation } = estimateOf(cell) ?? {};
  return deviation == null ? "" : `{\\scriptsize $\\pm${rounded(deviation, column)}$}`;
}

function intervalOf(cell: Cell, column: TableColumn): string {
  const { interval } = estimateOf(cell) ?? {};
  if (!interval) return "";
  return `{\\scriptsize $[${rounded(interval.low, column)}, ${rounded(interval.high, column)}]$}`;
}

function escaped(text: string): string {
  return printable(text).replace(
    /[\\~^<>|[*≤≥±β&%$#_{}]/g,
    (sign) => SPELLED_OUT[sign] ?? `\\${sign}`,
  );
}
