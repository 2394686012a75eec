import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import { isStorable } from "../../formats/storable.ts";
import type {
  AttributeFilter,
  PostFilter,
  PostTagsFilter,
  ResourceFilter,
  TagFilter,
  UserFilter,
} from "../../generated/graphql/index.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import {
  allFields,
  allOf,
  checkLength,
  countCondition,
  exists,
  filterOn,
  hasId,
  hasPrefix,
  inPeriod,
  inRange,
  isNamed,
  isOneOf,
  isTrue,
  type Condition,
} from "./conditions.ts";
import type { Statement } from "./statement.ts";
import { hasWords, isSpelt } from "./text-search.ts";

export type FilterCondition<Filter> = Condition<Filter | null | undefined>;

export const userCondition: FilterCondition<UserFilter> = filterOn<UserFilter>("users", {
  ids: hasId("users", "User"),
  names: isNamed("users.name", normalizeName),
  namePrefix: hasPrefix("users.name", normalizeName),
  search: hasWords("users.name"),
  spelt: isSpelt("users.name"),
  postCount: inRange("users.post_count"),
  isSpammer: isTrue("users.is_spammer"),
  attributes: (statement, all) => allOf(all.map((one) => hasAttribute(statement, one))),
  somePost: (statement, post) =>
    exists(statement.from("posts"), "posts.user_id = users.id", postCondition(statement, post)),
});

export const tagCondition: FilterCondition<TagFilter> = filterOn<TagFilter>("tags", {
  ids: hasId("tags", "Tag"),
  names: isNamed("tags.name", normalizeTag),
  namePrefix: hasPrefix("tags.name", normalizeTag),
  search: hasWords("tags.name"),
  spelt: isSpelt("tags.name"),
  postCount: inRange("tags.post_count"),
  somePost: (statement, post) =>
    exists(
      `${statement.from("assignments")}, ${statement.from("posts")}`,
      assignmentsOfPost(statement),
      "assignments.tag_id = tags.id",
      postCondition(statement, post),
    ),
});

/** A resource that was saved under an address has that as its URL, unless it was given another. */
export const RESOURCE_URL = `coalesce(resources.url,
  CASE WHEN lower(left(resources.key, 8)) LIKE ANY('{http://%,https://}') THEN resources.key END)`;

const RESOURCE_NAME = `coalesce(resources.title COLLATE "C", resources.key)`;

export const resourceCondition: FilterCondition<ResourceFilter> = filterOn<ResourceFilter>(
  "resources",
  {
    ids: hasId("resources", "Resource"),
    keys: isNamed("resources.key", normalizeName),
    keyPrefix: hasPrefix("resources.key", normalizeName),
    search: hasWords(RESOURCE_NAME, RESOURCE_URL),
    spelt: isSpelt(RESOURCE_NAME),
    postCount: inRange("resources.post_count"),
    isPublication: isTrue("resources.is_publication"),
    somePost: (statement, post) =>
      exists(
        statement.from("posts"),
        "posts.resource_id = resources.id",
        postCondition(statement, post),
      ),
  },
);

export const postCondition: FilterCondition<PostFilter> = filterOn<PostFilter>("posts", {
  ids: hasId("posts", "Post"),
  user: refersTo("posts.user_id", "users", userCondition),
  resource: refersTo("posts.resource_id", "resources", resourceCondition),
  tags: (statement, tags) => allFields(statement, tags, POST_TAGS),
  search: hasWords("posts.title", "posts.description"),
  postedAt: inPeriod("posts.posted_at"),
  tagCount: (statement, range) =>
    inRange(
      `(SELECT count(*) FROM ${statement.from("assignments")} WHERE ${assignmentsOfPost(statement)})`,
    )(statement, range),
});

export function refersTo<Filter>(
  column: string,
  table: PartitionedTable,
  condition: Condition<Filter>,
): Condition<Filter> {
  return (statement, filter) =>
    exists(statement.from(table), `${table}.id = ${column}`, condition(statement, filter));
}

function assignmentsOfPost(statement: Statement): string {
  return `${statement.inDataset("assignments")} AND assignments.post_id = posts.id`;
}

/** Each of these is a join that can start from the tag's index. Any further tags are counted. */
const MAX_JOINED_TAGS = 4;

const POST_TAGS = {
  all(statement, given) {
    const names = [...new Set(checkLength(given).map(normalizeTag))];
    const counted = names.splice(MAX_JOINED_TAGS);
    return allOf([
      ...names.map((name) => hasTagNamed(statement, name)),
      counted.length > 0 &&
        `(SELECT count(*) FROM ${matchingTags(statement, { names: counted })}) = ${counted.length}`,
    ]);
  },
  any: (statement, names): string => hasAnyTag(statement, names),
  none: (statement, names): string => `NOT ${hasAnyTag(statement, names)}`,
  some: (statement, tag): string => `EXISTS (SELECT FROM ${matchingTags(statement, tag)})`,
} satisfies { [Name in keyof PostTagsFilter]-?: Condition<NonNullable<PostTagsFilter[Name]>> };

function hasAnyTag(statement: Statement, names: readonly string[]): string {
  return names.length === 1
    ? hasTagNamed(statement, names[0])
    : POST_TAGS.some(statement, { names });
}

/** With the tag's id known first, its index gives the posts in the order of import. */
function hasTagNamed(statement: Statement, name: string): string {
  const isOfTag = `assignments.tag_id = ${idOfTag(statement, name)}`;
  return exists(statement.from("assignments"), assignmentsOfPost(statement), isOfTag);
}

function idOfTag(statement: Statement, name: string): string {
  return `(SELECT id FROM ${statement.from("tags")} WHERE ${tagCondition(statement, { names: [name] })})`;
}

function matchingTags(statement: Statement, filter: TagFilter): string {
  return `${statement.from("assignments")}, ${statement.from("tags")}
    WHERE ${assignmentsOfPost(statement)}
    AND tags.id = assignments.tag_id AND ${tagCondition(statement, filter)}`;
}

function hasAttribute(statement: Statement, { name, values }: AttributeFilter): string {
  countCondition(statement);
  if (!isStorable(name)) return "false";
  const value = `users.attributes ->> ${statement.bind(name, "text")}`;
  return values ? isOneOf(value, "text")(statement, values) : `${value} IS NOT NULL`;
}
