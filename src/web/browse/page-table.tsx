import type { ReactNode } from "react";
import type { SubjectFragment } from "../../generated/web/operations.ts";
import type { TableColumn } from "../../reports/table.ts";
import { WithBar } from "../parts/bar.tsx";
import { DataTable } from "../parts/data-table.tsx";
import { PageLink } from "../parts/links.tsx";
import type { Facts } from "../parts/provenance.ts";
import { describePage } from "./describe-page.ts";

interface PageTableProps {
  readonly name: string;
  readonly about?: Facts;
  readonly caption: string;
  readonly measure: TableColumn;
  readonly entries: readonly { readonly page: SubjectFragment; readonly value: number }[];
  /** A button beside each page. */
  readonly action?: (page: SubjectFragment) => ReactNode;
}

/** Pages by their titles, each with a number. */
export function PageTable({
  caption,
  measure,
  entries,
  action,
  ...download
}: PageTableProps): ReactNode {
  const table = {
    caption,
    columns: [{ title: "Page" }, measure],
    rows: entries.map(({ page, value }) => [describePage(page), value]),
  };
  const most = Math.max(...entries.map(({ value }) => value));
  const links = entries.map(({ page, value }) => (
    <div key={page.path} className="with-action">
      <WithBar value={value} most={most}>
        <PageLink path={page.path}>{describePage(page)}</PageLink>
      </WithBar>
      {action?.(page)}
    </div>
  ));
  return (
    <DataTable
      table={table}
      {...download}
      show={(row, column) => (column === 0 ? links[row] : undefined)}
    />
  );
}
