import type { CountFrequency, CountOrder } from "../../generated/graphql/index.ts";
import type { Dataset } from "../datasets.ts";
import type { Grouping, GroupKeys } from "./groupings.ts";
import type { Reader } from "./read-rows.ts";
import { Statement } from "./statement.ts";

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
  { database, signal }: Reader,
  groups: Groups,
  { first, skip, orderBy }: { first: number; skip: number; orderBy: CountOrder },
): Promise<GroupRow[]> {
  const statement = new Statement(groups.dataset);
  const grouping = groups.grouping(statement);
  const order = [...ORDERS[orderBy], ...grouping.keys.map(([name]) => `"${name}"`)];
  const text = `${countsOf(grouping)} ORDER BY ${order.join() || "count"} LIMIT ${first} OFFSET ${skip}`;
  return statement.run(database.pool, text, signal);
}

/** How many groups have each count, from the least. */
export function readFrequencies(
  { database, signal }: Reader,
  groups: Groups,
): Promise<CountFrequency[]> {
  const statement = new Statement(groups.dataset);
  const text = `SELECT count, count(*)::int AS groups
    FROM (${countsOf(groups.grouping(statement))}) counted GROUP BY count ORDER BY count`;
  return statement.run(database.pool, text, signal);
}

function countsOf({ keys, count, from, where }: Grouping): string {
  const columns = keys.map(([name, expression]) => `${expression} AS "${name}"`);
  return `SELECT ${[...columns, `count(${count})::int`].join()} FROM ${from} WHERE ${where}
    GROUP BY ${keys.map((_, index) => index + 1).join() || "()"}`;
}
