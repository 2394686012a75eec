import type { Dataset } from "../datasets.ts";
import type { Reader } from "./read-rows.ts";
import { Statement } from "./statement.ts";
import { selectList, TAGS, type NamedRow } from "./tables.ts";

/** The most used tags that start with a prefix. */
export function completeTag(
  { database, signal }: Reader,
  dataset: Dataset,
  namePrefix: string,
  limit: number,
): Promise<NamedRow[]> {
  const statement = new Statement(dataset);
  const text = `SELECT ${selectList(statement, TAGS)} FROM ${statement.from("tags")}
    WHERE ${TAGS.condition(statement, { namePrefix })} AND post_count > 0
    ORDER BY post_count DESC, name LIMIT ${limit}`;
  return statement.run(database.pool, text, signal);
}
