import type { Cell, OutputTable } from "./output-table.ts";
import { isoTime, textRows } from "./text-rows.ts";

/** One object on each line, with every key. */
export function writeJsonLines({ columns, batches }: OutputTable): AsyncGenerator<Uint8Array> {
  const encoders = columns.map(([name, type], index) => {
    const start = `${index === 0 ? "{" : ","}${JSON.stringify(name)}:`;
    const end = index === columns.length - 1 ? "}\n" : "";
    return (cell: Cell): string => {
      const isTime = type === "time" && cell !== null;
      return start + JSON.stringify(isTime ? isoTime(cell as number) : cell) + end;
    };
  });
  return textRows(batches, encoders);
}
