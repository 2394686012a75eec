import type { Dataset } from "../datasets.ts";
import { readRows, type Reader } from "./statement.ts";
import { selectList, TAGS, type NamedRow } from "./tables.ts";

/** The most used tags that start with a prefix. */
export function completeTag(
  reader: Reader,
  dataset: Dataset,
  namePrefix: string,
  limit: number,
): Promise<NamedRow[]> {
  return readRows(
    reader,
    dataset,
    (statement) => `SELECT ${selectList(statement, TAGS)} FROM ${statement.from("tags")}
    WHERE ${TAGS.condition(statement, { namePrefix })} AND post_count > 0
    ORDER BY post_count DESC, name LIMIT ${limit}`,
  );
}
