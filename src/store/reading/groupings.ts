import { FolkscopeError } from "../../basics/errors.ts";
import { checkStorable } from "../../formats/storable.ts";
import type {
  DatasetCountPostsArgs,
  DatasetCountRequestsArgs,
  PageType,
  PostGrouping,
  PostMeasure,
  RequestGrouping,
  RequestMeasure,
} from "../../generated/graphql/index.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { allOf } from "./conditions.ts";
import { postCondition, refersTo, tagCondition } from "./filters.ts";
import { requestCondition } from "./request-filters.ts";
import type { Statement } from "./statement.ts";

/** What the rows of a group have in common. A key that was not grouped by is absent. */
export interface GroupKeys {
  readonly userId?: number | null;
  readonly tagId?: number | null;
  readonly resourceId?: number | null;
  readonly postId?: number;
  readonly pageId?: number | null;
  readonly pageType?: PageType | null;
  readonly refererId?: number | null;
  readonly refererType?: PageType | null;
  readonly attribute?: string | null;
  readonly time?: Date | null;
}

type Key = readonly [name: keyof GroupKeys, expression: string];

/** The parts of a statement that counts in groups. PostgreSQL drops an outer join that is unused. */
export interface Grouping {
  readonly keys: readonly Key[];
  readonly count: string;
  readonly from: string;
  readonly where: string;
}

const TIME_UNITS = ["YEAR", "MONTH", "WEEK", "DAY", "HOUR"] as const;
type TimeUnit = (typeof TIME_UNITS)[number];

export function groupPosts(statement: Statement, args: DatasetCountPostsArgs): Grouping {
  const [by, of] = [args.by ?? [], args.of ?? "POSTS"];
  const { filter, tags } = args;
  const isByTag = by.includes("TAG");
  const needsTags = isByTag || of === "ASSIGNMENTS" || of === "TAGS" || Boolean(tags);
  const [table, postId]: [PartitionedTable, string] = needsTags
    ? ["assignments", "assignments.post_id"]
    : ["posts", "posts.id"];
  const keys: Record<Exclude<PostGrouping, TimeUnit>, Key> = {
    USER: ["userId", "posts.user_id"],
    TAG: ["tagId", "assignments.tag_id"],
    RESOURCE: ["resourceId", "posts.resource_id"],
    POST: ["postId", postId],
  };
  const counts: Record<PostMeasure, string> = {
    POSTS: needsTags && !isByTag ? `DISTINCT ${postId}` : "*",
    ASSIGNMENTS: "*",
    USERS: "DISTINCT posts.user_id",
    TAGS: "DISTINCT assignments.tag_id",
    RESOURCES: "DISTINCT posts.resource_id",
  };
  return {
    keys: [...keysOf(by, keys, "posts.posted_at"), ...attributeKey(statement, args.byAttribute)],
    count: `count(${counts[of]})`,
    from: `${statement.from(table)} ${needsTags ? outerJoin(statement, "posts", "posts", postId) : ""}
      ${outerJoin(statement, "users", "users", "posts.user_id")}`,
    where: allOf([
      statement.inDataset(table),
      filter && postCondition(statement, filter),
      tags && refersTo("assignments.tag_id", "tags", tagCondition)(statement, tags),
    ]),
  };
}

const REQUEST_KEYS: Record<Exclude<RequestGrouping, TimeUnit>, Key> = {
  USER: ["userId", "requests.user_id"],
  PAGE: ["pageId", "requests.target_page_id"],
  PAGE_TYPE: ["pageType", "target.type"],
  TAG: ["tagId", "target.tag_id"],
  RESOURCE: ["resourceId", "target.resource_id"],
  REFERER: ["refererId", "requests.referer_page_id"],
  REFERER_TYPE: ["refererType", "referer.type"],
};

const REQUEST_COUNTS: Record<RequestMeasure, string> = {
  REQUESTS: "coalesce(sum(requests.count), 0)",
  USERS: "count(DISTINCT requests.user_id)",
  VISITORS: "(count(DISTINCT requests.user_id) + count(DISTINCT requests.visitor_id))",
  PAGES: "count(DISTINCT requests.target_page_id)",
};

export function groupRequests(statement: Statement, args: DatasetCountRequestsArgs): Grouping {
  return {
    keys: [
      ...keysOf(args.by ?? [], REQUEST_KEYS, "requests.requested_at"),
      ...attributeKey(statement, args.byAttribute),
    ],
    count: REQUEST_COUNTS[args.of ?? "REQUESTS"],
    from: `${statement.from("requests")} ${outerJoin(statement, "users", "users", "requests.user_id")}
      ${outerJoin(statement, "pages", "target", "requests.target_page_id")}
      ${outerJoin(statement, "pages", "referer", "requests.referer_page_id")}`,
    where: requestCondition(statement, args.filter),
  };
}

function keysOf(by: readonly string[], keys: Record<string, Key>, timeColumn: string): Key[] {
  const units = TIME_UNITS.filter((unit) => by.includes(unit));
  if (units.length > 1) {
    const message = `Group by one unit of time, not by ${units.join(" and ")}.`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }
  return [...new Set(by)].map(
    (name) => keys[name] ?? ["time", `date_trunc('${units[0]}', ${timeColumn})`],
  );
}

function attributeKey(statement: Statement, name: string | null | undefined): Key[] {
  if (name == null) return [];
  checkStorable("attribute", name);
  return [["attribute", `(users.attributes ->> ${statement.bind(name, "text")}) COLLATE "C"`]];
}

function outerJoin(
  statement: Statement,
  table: PartitionedTable,
  alias: string,
  id: string,
): string {
  return `LEFT JOIN ${statement.from(table, alias)} ON ${statement.inDataset(table, alias)} AND ${alias}.id = ${id}`;
}
