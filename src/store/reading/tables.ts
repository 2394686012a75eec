import type {
  PostFilter,
  ResourceFilter,
  TagFilter,
  UserFilter,
} from "../../generated/graphql/index.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import {
  postCondition,
  RESOURCE_URL,
  resourceCondition,
  tagCondition,
  userCondition,
  type FilterCondition,
} from "./filters.ts";
import type { NodeType } from "./global-id.ts";
import type { Statement } from "./statement.ts";

export interface Row {
  readonly id: number;
}

/** A column that rows can be ordered by, and the field of a row that holds its value. */
export interface SortKey {
  readonly column: string;
  readonly field: string;
  /** Only times can be null. */
  readonly type: "int" | "text" | "timestamptz";
}

/** How one kind of entity is read, filtered and ordered. */
export interface Table<R extends Row = Row, Filter = never> {
  readonly type: NodeType;
  readonly name: PartitionedTable;
  /** The SQL for each field of a row. */
  readonly fields: Readonly<Record<keyof R, string | ((statement: Statement) => string)>>;
  readonly condition: FilterCondition<Filter>;
  /** By the start of an order's name. `IMPORT`, the order of the ids, needs none. */
  readonly sortKeys: Readonly<Record<string, SortKey>>;
}

export function selectList(statement: Statement, { fields }: Table): string {
  return Object.entries(fields)
    .map(([field, sql]) => `${typeof sql === "string" ? sql : sql(statement)} AS "${field}"`)
    .join();
}

/** As a number, which the driver parses several times faster than a date. */
export function milliseconds(column: string): string {
  return `round(date_part('epoch', ${column}) * 1000)`;
}

export interface NamedRow extends Row {
  /** What the user, tag or resource is looked up by. */
  readonly name: string;
  readonly postCount: number;
}

export interface UserRow extends NamedRow {
  readonly isSpammer: boolean;
  readonly attributes: Readonly<Record<string, string>>;
}

export interface ResourceRow extends Omit<NamedRow, "name"> {
  readonly key: string;
  readonly title: string | null;
  readonly url: string | null;
  readonly description: string | null;
  readonly isPublication: boolean;
  /** Whether it has never had a post, and a catalogue gave its title. */
  readonly isCatalogued: boolean;
}

export interface PostRow extends Row {
  readonly userId: number;
  readonly resourceId: number;
  readonly tagIds: readonly number[];
  readonly time: number | null;
  readonly title: string | null;
  readonly description: string | null;
}

const NAME: SortKey = { column: "name", field: "name", type: "text" };
const POST_COUNT: SortKey = { column: "post_count", field: "postCount", type: "int" };

export const USERS: Table<UserRow, UserFilter> = {
  type: "User",
  name: "users",
  fields: {
    id: "id",
    name: "name",
    postCount: "post_count",
    isSpammer: "is_spammer",
    attributes: "attributes",
  },
  condition: userCondition,
  sortKeys: { NAME, POST_COUNT },
};

export const TAGS: Table<NamedRow, TagFilter> = {
  type: "Tag",
  name: "tags",
  fields: { id: "id", name: "name", postCount: "post_count" },
  condition: tagCondition,
  sortKeys: { NAME, POST_COUNT },
};

export const RESOURCES: Table<ResourceRow, ResourceFilter> = {
  type: "Resource",
  name: "resources",
  fields: {
    id: "id",
    key: "key",
    postCount: "post_count",
    title: "nullif(title, '')",
    url: RESOURCE_URL,
    description: "description",
    isPublication: "is_publication",
    isCatalogued: ({ dataset }) => `(post_count = 0 AND title IS NOT NULL AND NOT title_from_post
      AND (SELECT true FROM abandoned_resources
        WHERE dataset_id = ${dataset.id} AND resource_id = resources.id) IS NULL)`,
  },
  condition: resourceCondition,
  sortKeys: { NAME: { column: "key", field: "key", type: "text" }, POST_COUNT },
};

export const POSTS: Table<PostRow, PostFilter> = {
  type: "Post",
  name: "posts",
  fields: {
    id: "id",
    userId: "user_id",
    resourceId: "resource_id",
    tagIds: (statement) => `to_json(ARRAY(SELECT tag_id FROM ${statement.rowsOf("assignments")}
      AND post_id = posts.id ORDER BY position))`,
    time: milliseconds("posted_at"),
    title: "title",
    description: "description",
  },
  condition: postCondition,
  sortKeys: { TIME: { column: "posted_at", field: "time", type: "timestamptz" } },
};
