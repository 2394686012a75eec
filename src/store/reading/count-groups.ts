import type { CountFrequency, CountOrder } from "../../generated/graphql/index.ts";
import type { Dataset } from "../datasets.ts";
import type { Grouping, GroupKeys } from "./groupings.ts";
import { readRows, type Reader, type Statement } from "./statement.ts";

export interface Groups {
  readonly dataset: Dataset;
  readonly grouping: (statement: Statement) => Grouping;
}

export interface GroupRow extends GroupKeys {
  readonly count: number;
}

const ORDERS: Record<CountOrder, string[]> = {
  COUNT_DESC: ["count DESC"],
  COUNT_ASC: ["count"],
  GROUP: [],
};

export function readGroups(
  reader: Reader,
  groups: Groups,
  { first, skip, orderBy }: { first: number; skip: number; orderBy: CountOrder },
): Promise<GroupRow[]> {
  return readRows(reader, groups.dataset, (statement) => {
    const grouping = groups.grouping(statement);
    const order = [...ORDERS[orderBy], ...grouping.keys.map(([name]) => `"${name}"`)];
    return `${countsOf(grouping)} ORDER BY ${order.join() || "count"} LIMIT ${first} OFFSET ${skip}`;
  });
}

/** How many groups have each count, from the least. */
export function readFrequencies(reader: Reader, groups: Groups): Promise<CountFrequency[]> {
  return readRows(
    reader,
    groups.dataset,
    (statement) => `SELECT count, count(*)::int AS groups
    FROM (${countsOf(groups.grouping(statement))}) counted GROUP BY count ORDER BY count`,
  );
}

function countsOf({ keys, count, from, where }: Grouping): string {
  const columns = keys.map(([name, expression]) => `${expression} AS "${name}"`);
  return `SELECT ${[...columns, `${count}::float8 AS count`].join()} FROM ${from} WHERE ${where}
    GROUP BY ${keys.map((_, index) => index + 1).join() || "()"}`;
}
