import type { ReactNode } from "react";
import { renderTable } from "../../reports/render-table.ts";
import {
  bestByRow,
  estimateOf,
  isNumeric,
  rounded,
  type Cell,
  type Table,
  type TableColumn,
} from "../../reports/table.ts";
import { download, Downloads } from "./downloads.tsx";
import { useProvenance, withFactColumns, withFactNotes, type Facts } from "./provenance.ts";
import { count } from "./view.ts";

/** On a phone, a table with more columns shows each row as a card. */
const MOST_NARROW_COLUMNS = 3;

interface DataTableProps {
  readonly table: Table;
  /** The downloads are named after the data set, this, and the facts. Without it there are none. */
  readonly name?: string;
  /** What the downloads say beside the data set. */
  readonly about?: Facts;
  /** Something richer than a cell's text, such as a link. Downloads keep the text. */
  readonly show?: (row: number, column: number) => ReactNode;
}

/** A table, with downloads that the command line's own code writes. */
export function DataTable({ table, name, about, show }: DataTableProps): ReactNode {
  const provenance = useProvenance(name ?? "", about);
  const { caption, columns, rows, notes } = table;
  const best = bestByRow(table);
  const classes = columns.map((_, column) => (isNumeric(table, column) ? "number" : undefined));
  const { fileName } = provenance;
  const formats = {
    CSV: () => download(`${fileName}.csv`, renderTable(withFactColumns(table, provenance), "CSV")),
    LaTeX: () =>
      download(`${fileName}.tex`, renderTable(withFactNotes(table, provenance), "LATEX")),
  };
  return (
    <div className="table">
      <div className="scrolling" tabIndex={0} role="group" aria-label={caption}>
        <table className={columns.length > MOST_NARROW_COLUMNS ? "wide" : undefined}>
          <caption>{caption}</caption>
          <thead>
            <tr>
              {columns.map(({ title }, column) => (
                <th key={column} scope="col" className={classes[column]}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column} className={classes[column]} data-title={columns[column].title}>
                    {show?.(row, column) ?? (
                      <Value cell={cell} column={columns[column]} best={best[row][column]} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notes?.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      {name && <Downloads formats={formats} />}
    </div>
  );
}

interface ValueProps {
  readonly cell: Cell;
  readonly column: TableColumn;
  readonly best: string | undefined;
}

function Value({ cell, column, best }: ValueProps): ReactNode {
  const estimate = estimateOf(cell);
  if (!estimate) return cell as string | null;
  const { value, deviation, interval, isSignificant } = estimate;
  const isRounded = (column.digits ?? column.significantDigits) !== undefined;
  const digits = isRounded ? rounded(value, column) : count(value);
  const text = withCommas(digits);
  return (
    <>
      {digits === best ? <strong>{text}</strong> : text}
      {isSignificant && <span className="mark">*</span>}
      {deviation != null && <small> ± {rounded(deviation, column)}</small>}
      {interval && (
        <small>
          {" "}
          [{rounded(interval.low, column)}, {rounded(interval.high, column)}]
        </small>
      )}
    </>
  );
}

/** Groups the digits before the point, as in -1,152,144.7. */
function withCommas(number: string): string {
  return number.replace(/(?<=^-?)\d{4,}/, (whole) => BigInt(whole).toLocaleString("en"));
}

export function titled(...titles: string[]): TableColumn[] {
  return titles.map((title) => ({ title }));
}
