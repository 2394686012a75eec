import type { ReactNode } from "react";
import type { DescribedMetricFragment } from "../../../generated/web/operations.ts";
import { estimateOf, type Cell, type Estimate, type Table } from "../../../reports/table.ts";
import { Disclosure } from "../../controls/disclosure.tsx";
import { WithBar } from "../../parts/bar.tsx";
import { DataTable } from "../../parts/data-table.tsx";
import type { Facts } from "../../parts/provenance.ts";

/** A recommender's title, its score in the chosen measure, and then its other scores. */
export type Row = readonly Cell[];

export function scoreOf([, score]: Row): Estimate {
  return estimateOf(score)!;
}

export function rankedRows(rows: readonly Row[]): Row[] {
  return rows.toSorted((left, right) => scoreOf(right).value - scoreOf(left).value);
}

interface AccuracyProps {
  /** With the best row first. */
  readonly table: Table;
  readonly about: Facts;
  readonly metrics: readonly DescribedMetricFragment[];
}

export function AccuracyTable({ table, about, metrics }: AccuracyProps): ReactNode {
  const { rows, columns } = table;
  const shown = metrics.filter(({ title }) =>
    columns.some((column) => column.title.startsWith(`${title}@`)),
  );
  return (
    <>
      <DataTable
        name="accuracy"
        about={about}
        table={table}
        show={(row, column) =>
          column === 0 ? (
            <WithBar value={scoreOf(rows[row]).value} most={scoreOf(rows[0]).value}>
              {rows[row][0] as string}
            </WithBar>
          ) : undefined
        }
      />
      <Disclosure title="What the metrics mean">
        <dl className="glossary">
          {shown.map(({ title, explanation }) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd>{explanation}</dd>
            </div>
          ))}
          <div>
            <dt>@k</dt>
            <dd>
              Only the first k tags of each list count. Every metric is from 0 to 1, and more is
              better.
            </dd>
          </div>
        </dl>
      </Disclosure>
    </>
  );
}
