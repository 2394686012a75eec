import type { PageFilter, RefererKind, RequestFilter } from "../../generated/graphql/index.ts";
import type { PageKey } from "../../trails/page-key.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { pageCondition, requestCondition } from "./request-filters.ts";
import type { Statement } from "./statement.ts";
import { milliseconds, type Row, type Table } from "./tables.ts";

export interface PageRow extends Row {
  readonly key: PageKey;
  readonly isPublication: boolean;
}

export interface RequestRow extends Row {
  readonly time: number | null;
  readonly userId: number | null;
  readonly refererKind: RefererKind;
  readonly refererId: number | null;
  readonly targetId: number | null;
  readonly method: string | null;
  readonly status: number | null;
  readonly visitor: number | null;
  readonly count: number;
  readonly linkType: string | null;
  readonly isRobot: boolean;
  readonly isAsset: boolean;
}

const ofPage = (
  statement: Statement,
  column: string,
  table: PartitionedTable,
  id: string,
): string => `(SELECT ${column} FROM ${statement.rowsOf(table)} AND id = pages.${id})`;

export const PAGES: Table<PageRow, PageFilter> = {
  type: "Page",
  name: "pages",
  fields: {
    id: "id",
    key: (statement) => `json_strip_nulls(json_build_object('type', type, 'name', name,
      'user', ${ofPage(statement, "name", "users", "user_id")}, 'tag', ${ofPage(statement, "name", "tags", "tag_id")},
      'resource', ${ofPage(statement, "key", "resources", "resource_id")}))`,
    isPublication: (statement) =>
      `${ofPage(statement, "is_publication", "resources", "resource_id")} IS TRUE`,
  },
  condition: pageCondition,
  sortKeys: {},
};

export const REQUESTS: Table<RequestRow, RequestFilter> = {
  type: "Request",
  name: "requests",
  fields: {
    id: "id",
    time: milliseconds("requested_at"),
    userId: "user_id",
    refererKind: `upper(referer_kind::text COLLATE "C")`,
    refererId: "referer_page_id",
    targetId: "target_page_id",
    method: "method",
    status: "status",
    visitor: "visitor_id",
    count: "count",
    linkType: "link_type",
    isRobot: "is_robot",
    isAsset: "is_asset",
  },
  condition: requestCondition,
  sortKeys: { TIME: { column: "requested_at", field: "time", type: "timestamptz" } },
};
