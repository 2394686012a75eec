import type { ReactNode } from "react";
import {
  bestPrinted,
  estimateOf,
  isNumeric,
  rounded,
  type Cell,
  type Table,
  type TableColumn,
} from "../../reports/table.ts";
import { download } from "./download.ts";
import { count } from "./view.ts";

interface DataTableProps {
  readonly table: Table;
  /** The downloads' file name. */
  readonly name: string;
  /** Something richer than a cell's text, such as a link. Downloads keep the text. */
  readonly show?: (row: number, column: number) => ReactNode;
}

/** A table, with downloads that the command line's own code writes. */
export function DataTable({ table, name, show }: DataTableProps): ReactNode {
  const best = bestPrinted(table);
  const alignment = table.columns.map((_, column) =>
    isNumeric(table, column) ? "number" : undefined,
  );

  async function save(format: "CSV" | "LATEX", extension: string): Promise<void> {
    const { renderTable } = await import("../../reports/render-table.ts");
    download(`${name}.${extension}`, renderTable(table, format));
  }

  return (
    <div className="table">
      <div className="scrolling" tabIndex={0} role="group" aria-label={table.caption}>
        <table>
          <caption>{table.caption}</caption>
          <thead>
            <tr>
              {table.columns.map(({ title }, column) => (
                <th key={column} scope="col" className={alignment[column]}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className={alignment[column]}>
                    {show?.(row, column) ?? (
                      <Value cell={cell} column={table.columns[column]} best={best[column]} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.notes?.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      <div className="downloads">
        Download
        <button type="button" onClick={() => void save("CSV", "csv")}>
          CSV
        </button>
        <button type="button" onClick={() => void save("LATEX", "tex")}>
          LaTeX
        </button>
      </div>
    </div>
  );
}

function Value({
  cell,
  column,
  best,
}: {
  cell: Cell;
  column: TableColumn;
  best: string | undefined;
}): ReactNode {
  const estimate = estimateOf(cell);
  if (!estimate) return cell as string | null;
  const { value, interval, isSignificant } = estimate;
  const text = column.digits === undefined ? count(value) : rounded(value, column);
  return (
    <>
      {text === best ? <strong>{text}</strong> : text}
      {isSignificant && <span className="mark">*</span>}
      {interval && (
        <small>
          {" "}
          [{rounded(interval.low, column)}, {rounded(interval.high, column)}]
        </small>
      )}
    </>
  );
}

export function titled(...titles: string[]): TableColumn[] {
  return titles.map((title) => ({ title }));
}
