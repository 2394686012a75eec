import type { Dataset, Queryable } from "../datasets.ts";
import { tableOf, type PartitionedTable } from "../partitions/table-of.ts";
import { MAX_TEXT_LENGTH } from "./load-vocabulary.ts";

/** Its user, resource, time and first tag's offset, and its places in two indexes. */
const POST_BYTES = 28;
const ASSIGNMENT_BYTES = 12;
/** A hash table, offsets and a count, and about ten bytes of text. */
const NAME_BYTES = 32;
/** Like `NAME_BYTES` without the text, but with the offsets of a title and a description. */
const RESOURCE_BYTES = 29;
const SAMPLE = 256;

/** An estimate of a snapshot's bytes, from the data set's counts and a sample of its texts. */
export async function snapshotSize(client: Queryable, dataset: Dataset): Promise<number> {
  const length = (column: string): string =>
    `coalesce(octet_length(left(${column}, ${MAX_TEXT_LENGTH})), 0)`;
  const text = `${length("title")} + ${length("description")}`;
  const from = (table: PartitionedTable): string =>
    `FROM ${tableOf(dataset, table)} WHERE dataset_id = $1`;
  const { rows } = await client.query<
    Record<"posts" | "assignments" | "resourceText" | "postText", number>
  >(
    `SELECT (SELECT coalesce(sum(post_count), 0)::float8 ${from("users")}) AS posts,
       (SELECT coalesce(sum(post_count), 0)::float8 ${from("tags")}) AS assignments,
       (SELECT coalesce(avg(octet_length(key) + ${text}), 0)::float8
        ${from("resources")} AND id = ANY($2)) AS "resourceText",
       (SELECT coalesce(avg(${text} + CASE WHEN ${text} > 0 THEN ${NAME_BYTES} ELSE 0 END), 0)::float8
        ${from("posts")} AND id = ANY($3)) AS "postText"`,
    [dataset.id, evenlySpaced(dataset.nextResourceId), evenlySpaced(dataset.nextPostId)],
  );
  const [{ posts, assignments, resourceText, postText }] = rows;
  return (
    posts * (POST_BYTES + postText) +
    assignments * ASSIGNMENT_BYTES +
    (dataset.nextUserId + dataset.nextTagId) * NAME_BYTES +
    dataset.nextResourceId * (RESOURCE_BYTES + resourceText)
  );
}

function evenlySpaced(end: number): number[] {
  return Array.from({ length: SAMPLE }, (_, index) => Math.floor((index * end) / SAMPLE));
}
