import stringWidth from "string-width";
import { printable } from "./printable.ts";
import { bestPrinted, estimateOf, isNumeric, rounded, type Cell, type Table } from "./table.ts";

/** Aligned columns for a terminal. `<` follows a column's best value and `*` a significant one. */
export function textTable(table: Table): string {
  const best = bestPrinted(table);
  const columns = table.columns.map((column, index) => {
    const cells = table.rows.map((row) => row[index]);
    const printed = (cell: Cell): string => {
      const estimate = estimateOf(cell);
      return estimate
        ? rounded(estimate.value, column)
        : printable(typeof cell === "string" ? cell : "–");
    };
    const suffix = (cell: Cell): string => {
      const { interval, isSignificant } = estimateOf(cell) ?? {};
      const marks = (printed(cell) === best[index] ? "<" : "") + (isSignificant ? "*" : "");
      if (!interval) return marks;
      return `${marks.padEnd(2)}[${rounded(interval.low, column)}, ${rounded(interval.high, column)}]`;
    };
    const alignment = isNumeric(table, index) ? "right" : "left";
    const values = aligned([printable(column.title), ...cells.map(printed)], alignment);
    const suffixes = aligned(["", ...cells.map(suffix)], "left");
    const [title, ...body] = values.map((value, row) => value + suffixes[row]);
    return [title, "─".repeat(stringWidth(title)), ...body];
  });
  const lines = Array.from({ length: table.rows.length + 2 }, (_, line) =>
    columns
      .map((column) => column[line])
      .join("  ")
      .trimEnd(),
  );
  const notes = [...(best.some(Boolean) ? ["< Best in its column."] : []), ...(table.notes ?? [])];
  const blocks = [[printable(table.caption)], lines, notes.map(printable)];
  return blocks.flatMap((block) => (block.join("") ? `${block.join("\n")}\n` : [])).join("\n");
}

function aligned(texts: readonly string[], side: "left" | "right"): string[] {
  const widths = texts.map((text) => stringWidth(text));
  const widest = widths.reduce((most, width) => Math.max(most, width));
  return texts.map((text, index) => {
    const space = " ".repeat(widest - widths[index]);
    return side === "left" ? text + space : space + text;
  });
}
