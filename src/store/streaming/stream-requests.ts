import type { RequestRecord } from "../../formats/records.ts";
import type { RequestFilter } from "../../generated/graphql/index.ts";
import type { PageKey, PageType } from "../../trails/page-key.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { requestCondition } from "../reading/request-filters.ts";
import { Statement } from "../reading/statement.ts";
import { milliseconds } from "../reading/tables.ts";
import { byId, inBatches, lookUp, readBatches, type Lookup } from "./read-batches.ts";

export interface StoredPage {
  readonly key: PageKey;
  readonly isPublication: boolean;
}

export type StoredRequest = readonly [
  user: number | null,
  milliseconds: number | null,
  refererKind: Extract<RequestRecord["referer"], string> | "page" | "unknown",
  referer: number | null,
  target: number | null,
  method: string | null,
  status: number | null,
  visitor: number | null,
  trail: number | null,
  step: number | null,
  count: number,
  linkType: string | null,
  isRobot: boolean,
  isAsset: boolean,
];

/** Some requests, and what their ids stand for. */
export interface NamedRequests {
  readonly requests: readonly StoredRequest[];
  readonly userOf: (id: number) => string;
  readonly pageOf: (id: number) => StoredPage;
}

type Name = string | null;

interface Batch {
  readonly requests: StoredRequest[];
  readonly users: Lookup<[string]>;
  readonly pages: Lookup<[PageType, Name, Name, Name, Name, boolean | null]>;
}

/** The requests that pass a filter, in the order of import. */
export async function* streamRequests(
  client: Queryable,
  dataset: Dataset,
  filter: RequestFilter | null | undefined,
  onProgress: (share: number) => void,
): AsyncGenerator<NamedRequests> {
  const statement = new Statement(dataset);
  for await (const batch of readBatches<Batch>(client, statement, select(statement, filter))) {
    const [, types, users, tags, resources, names, kinds] = batch.pages;
    yield {
      requests: batch.requests,
      userOf: byId(batch.users, (row) => batch.users[1][row]),
      pageOf: byId(batch.pages, (row) => {
        const parts = {
          user: users[row],
          tag: tags[row],
          resource: resources[row],
          name: names[row],
        };
        const given = Object.entries(parts).filter(([, part]) => part !== null);
        const key = { type: types[row], ...Object.fromEntries(given) } as PageKey;
        return { key, isPublication: kinds[row] ?? false };
      }),
    };
    onProgress((batch.lastId + 1) / dataset.nextRequestId);
  }
}

function select(statement: Statement, filter: RequestFilter | null | undefined): string {
  const requests = inBatches(
    statement,
    "requests",
    requestCondition(statement, filter),
    `array_agg(user_id) AS user_ids, array_agg(referer_page_id) || array_agg(target_page_id) AS page_ids,
     json_agg(json_build_array(user_id, ${milliseconds("requested_at")}, 
       CASE WHEN is_referer_unknown THEN 'unknown' ELSE referer_kind::text END, referer_page_id,
       target_page_id, method, status, visitor_id, trail_id, step, count, link_type, is_robot,
       is_asset)) AS requests`,
  );
  const part = (table: PartitionedTable, column: string, id: string): string =>
    `(SELECT ${column} FROM ${statement.rowsOf(table)} AND id = pages.${id})`;
  const pageColumns = [
    "type",
    part("users", "name", "user_id"),
    part("tags", "name", "tag_id"),
    part("resources", "key", "resource_id"),
    "name",
    part("resources", "is_publication", "resource_id"),
  ];
  return `SELECT "lastId", requests, ${lookUp(statement, "users", ["name"], "user_ids")} AS users,
      ${lookUp(statement, "pages", pageColumns, "page_ids")} AS pages
    FROM ${requests} ORDER BY batch.batch`;
}
