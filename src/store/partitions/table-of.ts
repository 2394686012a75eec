import type { Dataset } from "../datasets.ts";

/** The tables in which each data set has a partition of its own, once it has rows for them. */
export const PARTITIONED_TABLES = [
  "users",
  "tags",
  "resources",
  "posts",
  "assignments",
  "pages",
  "page_attributes",
  "visitors",
  "requests",
  "beliefs",
] as const;

export type PartitionedTable = (typeof PARTITIONED_TABLES)[number];

export type Partitioned = Pick<Dataset, "id" | "partitions">;

export function isPartitioned(table: string): table is PartitionedTable {
  return (PARTITIONED_TABLES as readonly string[]).includes(table);
}

/**
 * Where SQL finds a data set's rows: its partition, such as `posts_7`, or else the whole table.
 * Naming the partition gives the planner its statistics, and keeps other data sets' locks out of it.
 */
export function tableOf({ id, partitions }: Partitioned, table: PartitionedTable): string {
  return partitions.includes(table) ? `${table}_${id}` : table;
}
