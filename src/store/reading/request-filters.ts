import { isStorable } from "../../formats/storable.ts";
import type { PageFilter, RequestFilter } from "../../generated/graphql/index.ts";
import { pagesPrintedAs } from "../../trails/page-paths.ts";
import type { PageField } from "../../trails/routes.ts";
import { routesOf } from "../dataset-routes.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { checkLength, filterOn, hasId, inPeriod, inRange, isOneOf, isTrue } from "./conditions.ts";
import {
  refersTo,
  resourceCondition,
  tagCondition,
  userCondition,
  type FilterCondition,
} from "./filters.ts";
import { keyOf } from "./global-id.ts";
import type { Statement } from "./statement.ts";
import { hasWords, isSpelt } from "./text-search.ts";

export const pageCondition: FilterCondition<PageFilter> = filterOn<PageFilter>("pages", {
  ids: (statement, ids) =>
    isAtOneOf(
      statement,
      ids.map((id) => keyOf("Page", statement.dataset, id)),
    ),
  paths: isAtOneOf,
  search: hasWords("pages.name"),
  spelt: isSpelt("pages.name"),
  types: isOneOf("pages.type", "page_type"),
  user: refersTo("pages.user_id", "users", userCondition),
  tag: refersTo("pages.tag_id", "tags", tagCondition),
  resource: refersTo("pages.resource_id", "resources", resourceCondition),
});

export const requestCondition: FilterCondition<RequestFilter> = filterOn<RequestFilter>(
  "requests",
  {
    ids: hasId("requests", "Request"),
    user: refersTo("requests.user_id", "users", userCondition),
    isAnonymous: isTrue("requests.user_id IS NULL"),
    requestedAt: inPeriod("requests.requested_at"),
    refererKinds: (statement, kinds) =>
      isOneOf("requests.referer_kind", "referer_kind")(
        statement,
        kinds.map((kind) => kind.toLowerCase()),
      ),
    referer: refersTo("requests.referer_page_id", "pages", pageCondition),
    target: refersTo("requests.target_page_id", "pages", pageCondition),
    methods: isOneOf("requests.method", "text"),
    status: inRange("requests.status"),
    isRobot: isTrue("requests.is_robot"),
    isAsset: isTrue("requests.is_asset"),
    linkTypes: isOneOf("requests.link_type", "text"),
  },
);

function isAtOneOf(statement: Statement, paths: readonly string[]): string {
  const routes = routesOf(statement.dataset);
  const keys = checkLength(paths)
    .filter(isStorable)
    .flatMap((path) => pagesPrintedAs(routes, path));
  return `pages.id IN (SELECT id FROM ${pagesWithKeys(statement, keys)})`;
}

/**
 * Rows of `found.id` and of `place`, the key's position from 1. Each page is looked up in the pages'
 * unique index, where −1 and "" stand for absent parts.
 */
export function pagesWithKeys(
  statement: Statement,
  keys: readonly Partial<Record<PageField | "type", string>>[],
): string {
  const parts = (["user", "tag", "resource", "name"] as const).map((part) =>
    statement.bind(
      keys.map((key) => key[part]),
      "text[]",
    ),
  );
  const hasPart = (part: PageField, table: PartitionedTable, column: string): string =>
    `coalesce(${part}_id, -1) = CASE WHEN sought.${part} IS NULL THEN -1 ELSE
      (SELECT id FROM ${statement.rowsOf(table)} AND ${column} = sought.${part}) END`;
  return `unnest(${parts.join()}) WITH ORDINALITY sought ("user", tag, resource, name, place),
    LATERAL (SELECT id FROM ${statement.rowsOf("pages")}
      AND ${hasPart("user", "users", "name")} AND ${hasPart("tag", "tags", "name")}
      AND ${hasPart("resource", "resources", "key")}
      AND coalesce(pages.name, '') = coalesce(sought.name, '') LIMIT 1) found`;
}
