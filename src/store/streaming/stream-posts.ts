import type { PostColumns } from "../../folksonomy/columns.ts";
import type { PostFilter } from "../../generated/graphql/index.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { integers, times } from "../loading/load-columns.ts";
import { offsetsOfPosts } from "../loading/load-folksonomy.ts";
import { postCondition } from "../reading/filters.ts";
import { Statement } from "../reading/statement.ts";
import { namesById } from "./names-by-id.ts";
import { byId, inBatches, lookUp, readBatches, type Lookup } from "./read-batches.ts";

type Text = string | null;
/** The title and description are the catalogue's. */
type ResourceCells = [
  key: string,
  title: Text,
  url: Text,
  description: Text,
  isPublication: boolean,
];
type PostCells = [title: Text, description: Text];

/** Some posts, and what their ids stand for. */
export interface NamedPosts {
  readonly posts: PostColumns;
  readonly userOf: (id: number) => string;
  readonly tagOf: (id: number) => string;
  readonly resourceOf: (id: number) => ResourceCells;
  /** What the author wrote, by position in `posts`. */
  readonly textOf: (post: number) => PostCells;
}

interface Batch {
  readonly userIds: number[];
  readonly resourceIds: number[];
  readonly postedAt: Buffer;
  /** Null if no post of the batch has a text. */
  readonly texts: Partial<Record<number, PostCells>> | null;
  readonly postIds: number[];
  readonly taggedIds: Buffer;
  readonly tagIds: number[];
  readonly assignedAt: Buffer;
  readonly resources: Lookup<ResourceCells>;
}

const [POSTED_AT, ASSIGNED_AT, TAGGED] = [
  times("posted_at"),
  times("assigned_at"),
  integers("post_id"),
];

/** The posts that pass a filter, in the order of import. */
export async function* streamPosts(
  client: Queryable,
  dataset: Dataset,
  filter: PostFilter | null | undefined,
  onProgress: (share: number) => void,
): AsyncGenerator<NamedPosts> {
  const statement = new Statement(dataset);
  const userOf = await namesById(client, dataset, "users");
  const tagOf = await namesById(client, dataset, "tags");
  for await (const batch of readBatches<Batch>(client, statement, select(statement, filter))) {
    const { resources } = batch;
    const [, keys, titles, urls, descriptions, kinds] = resources;
    yield {
      posts: columnsOf(batch),
      userOf,
      tagOf,
      textOf: (post) => batch.texts?.[batch.postIds[post]] ?? [null, null],
      resourceOf: byId(resources, (row): ResourceCells => [
        keys[row],
        titles[row],
        urls[row],
        descriptions[row],
        kinds[row],
      ]),
    };
    onProgress((batch.lastId + 1) / dataset.nextPostId);
  }
}

function select(statement: Statement, filter: PostFilter | null | undefined): string {
  // Posts with no gap between their ids take one descent of the index, rather than one each.
  const assignmentsWhere = (condition: string): string =>
    `SELECT * FROM ${statement.rowsOf("assignments")} AND ${condition}
     ORDER BY post_id, position`;
  const posts = inBatches(
    statement,
    "posts",
    postCondition(statement, filter),
    `array_agg(id) AS post_ids, array_agg(user_id) AS user_ids, array_agg(resource_id) AS resource_ids,
     string_agg(${POSTED_AT.bytes}, NULL) AS "postedAt",
     json_object_agg(id, json_build_array(title, description))
       FILTER (WHERE coalesce(title, description) IS NOT NULL) AS texts,
     min(id) AS first_id, count(*) = max(id) - min(id) + 1 AS has_no_gap`,
  );
  const catalogued = (text: string): string => `CASE WHEN NOT ${text}_from_post THEN ${text} END`;
  const resourceColumns = [
    "key",
    catalogued("title"),
    "url",
    catalogued("description"),
    "is_publication",
  ];
  return `SELECT "lastId", to_json(user_ids) AS "userIds", to_json(resource_ids) AS "resourceIds",
      texts, CASE WHEN texts IS NOT NULL THEN to_json(post_ids) END AS "postIds",
      "postedAt", "taggedIds", to_json(tag_ids) AS "tagIds", "assignedAt",
      ${lookUp(statement, "resources", resourceColumns, "resource_ids")} AS resources
    FROM ${posts}, LATERAL (
      SELECT string_agg(${TAGGED.bytes}, NULL) AS "taggedIds", array_agg(tag_id) AS tag_ids,
        string_agg(${ASSIGNED_AT.bytes}, NULL) AS "assignedAt"
      FROM (
        (${assignmentsWhere(`has_no_gap AND post_id BETWEEN first_id AND "lastId"`)}) UNION ALL
        (${assignmentsWhere("NOT has_no_gap AND post_id = ANY(post_ids)")})) assignments) tagged
    ORDER BY batch.batch`;
}

function columnsOf(batch: Batch): PostColumns {
  return {
    user: Int32Array.from(batch.userIds),
    resource: Int32Array.from(batch.resourceIds),
    time: POSTED_AT.decode([batch.postedAt]),
    tags: {
      offsets: offsetsOfPosts(TAGGED.decode([batch.taggedIds]), batch.userIds.length),
      values: Int32Array.from(batch.tagIds),
    },
    assignedAt: ASSIGNED_AT.decode([batch.assignedAt]),
  };
}
