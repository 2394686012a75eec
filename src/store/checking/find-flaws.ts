import type { Database } from "../database.ts";
import { rereadDataset, type Dataset } from "../datasets.ts";
import { tableOf, type PartitionedTable } from "../partitions/table-of.ts";
import { consistentRead } from "../transaction.ts";

/** What foreign keys would hold, if there were any. */
const REFERENCES: readonly [from: PartitionedTable, column: string, to: PartitionedTable][] = [
  ["posts", "user_id", "users"],
  ["posts", "resource_id", "resources"],
  ["assignments", "post_id", "posts"],
  ["assignments", "tag_id", "tags"],
  ["pages", "user_id", "users"],
  ["pages", "tag_id", "tags"],
  ["pages", "resource_id", "resources"],
  ["page_attributes", "page_id", "pages"],
  ["requests", "user_id", "users"],
  ["requests", "visitor_id", "visitors"],
  ["requests", "referer_page_id", "pages"],
  ["requests", "target_page_id", "pages"],
  ["beliefs", "source_page_id", "pages"],
  ["beliefs", "target_page_id", "pages"],
];

/** Each table's `post_count` is the number of rows of another that refer to it. */
const COUNTS: readonly [table: PartitionedTable, of: PartitionedTable, column: string][] = [
  ["users", "posts", "user_id"],
  ["resources", "posts", "resource_id"],
  ["tags", "assignments", "tag_id"],
];

const NEXT_IDS = {
  users: "nextUserId",
  tags: "nextTagId",
  resources: "nextResourceId",
  posts: "nextPostId",
  pages: "nextPageId",
  visitors: "nextVisitorId",
  requests: "nextRequestId",
} as const;

/** A sentence for each rule that some of a data set's rows break, with the number of those rows. */
export function findFlaws(
  { pool }: Database,
  found: Dataset,
  signal: AbortSignal,
): Promise<string[]> {
  return consistentRead(
    pool,
    async (client) => {
      const flaws: string[] = [];
      for (const [flaw, rowsWithIt] of checksOf(await rereadDataset(client, found))) {
        const { rows } = await client.query<{ count: number }>(
          `SELECT count(*)::int FROM ${rowsWithIt}`,
        );
        if (rows[0].count > 0) flaws.push(`${flaw}: ${rows[0].count.toLocaleString("en")}`);
      }
      return flaws;
    },
    signal,
  );
}

function* checksOf(dataset: Dataset): Generator<[flaw: string, rowsWithIt: string]> {
  const rowsOf = (table: PartitionedTable): string =>
    `(SELECT * FROM ${tableOf(dataset, table)} WHERE dataset_id = ${dataset.id}) ${table}`;
  const has = ([table]: readonly unknown[]): boolean =>
    dataset.partitions.includes(table as string);

  for (const [from, column, to] of REFERENCES.filter(has)) {
    yield [
      `${from} whose ${column} is not in ${to}`,
      `${rowsOf(from)} WHERE ${column} IS NOT NULL
        AND NOT EXISTS (SELECT FROM ${rowsOf(to)} WHERE ${to}.id = ${from}.${column})`,
    ];
  }
  for (const [table, of, column] of COUNTS.filter(has)) {
    yield [
      `${table} with a wrong post_count`,
      `${rowsOf(table)} LEFT JOIN (SELECT ${column}, count(*) FROM ${rowsOf(of)} GROUP BY 1) counted
        ON ${column} = id WHERE post_count <> coalesce(count, 0)`,
    ];
  }
  for (const [table, next] of Object.entries(NEXT_IDS).filter(has)) {
    yield [
      `${table} with an id that the data set has not given out`,
      `${rowsOf(table as PartitionedTable)} WHERE id < 0 OR id >= ${dataset[next]}`,
    ];
  }
  yield [
    "posts with no tag",
    `${rowsOf("posts")} WHERE NOT EXISTS (SELECT FROM ${rowsOf("assignments")} WHERE post_id = posts.id)`,
  ];
  yield [
    "keys that several resources have",
    `(SELECT FROM ${rowsOf("resources")} GROUP BY key HAVING count(*) > 1) repeated`,
  ];
}
