import stringWidth from "string-width";
import { printable } from "./printable.ts";
import { bestByRow, estimateOf, isNumeric, rounded, type Cell, type Table } from "./table.ts";

/** Aligned columns for a terminal. `<` follows a column's best value and `*` a significant one. */
export function textTable(table: Table): string {
  const best = bestByRow(table);
  const columns = table.columns.map((column, index) => {
    const cells = table.rows.map((row) => row[index]);
    const printed = (cell: Cell): string => {
      const estimate = estimateOf(cell);
      return estimate
        ? rounded(estimate.value, column)
        : printable(typeof cell === "string" ? cell : "–");
    };
    const suffix = (cell: Cell, row: number): string => {
      const { deviation, interval, isSignificant } = estimateOf(cell) ?? {};
      const marks = (printed(cell) === best[row][index] ? "<" : "") + (isSignificant ? "*" : "");
      const spread = [
        deviation != null && `± ${rounded(deviation, column)}`,
        interval && `[${rounded(interval.low, column)}, ${rounded(interval.high, column)}]`,
      ].filter(Boolean);
      return spread.length > 0 ? marks.padEnd(2) + spread.join(" ") : marks;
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
  const mark = table.sectionColumns ? "< Best in its column and section." : "< Best in its column.";
  const notes = [...(best.some((row) => row.some(Boolean)) ? [mark] : []), ...(table.notes ?? [])];
  // An empty line stands between two sections.
  const body = lines.flatMap((line, index) =>
    index > 2 && best[index - 2] !== best[index - 3] ? ["", line] : line,
  );
  const blocks = [[printable(table.caption)], body, notes.map(printable)];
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
