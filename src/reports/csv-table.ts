import { csvText } from "../formats/writing/csv.ts";
import { estimateOf, type Cell, type Table } from "./table.ts";

/** Every digit of every value. Deviations, intervals and significance get columns of their own. */
export function csvTable({ columns, rows }: Table): string {
  const fields = columns.flatMap(({ title }, index) => {
    const estimates = rows.map((row) => estimateOf(row[index]));
    const extras = [
      [`${title} deviation`, ...estimates.map((estimate) => estimate?.deviation ?? null)],
      [`${title} low`, ...estimates.map((estimate) => estimate?.interval?.low ?? null)],
      [`${title} high`, ...estimates.map((estimate) => estimate?.interval?.high ?? null)],
      [`${title} significant`, ...estimates.map((estimate) => estimate?.isSignificant ?? null)],
    ];
    return [
      [title, ...rows.map((row) => plain(row[index]))],
      ...extras.filter((field) => field.slice(1).some((value) => value !== null)),
    ];
  });
  const written = fields.map((field) =>
    field.map((value) => (typeof value === "string" ? csvText(value) : String(value ?? ""))),
  );
  return written[0].map((_, line) => `${written.map((field) => field[line]).join()}\n`).join("");
}

function plain(cell: Cell): string | number | null {
  return cell !== null && typeof cell === "object" ? cell.value : cell;
}
