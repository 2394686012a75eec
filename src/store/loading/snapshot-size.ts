import type { Dataset, Queryable } from "../datasets.ts";
import { MAX_TEXT_LENGTH } from "./load-vocabulary.ts";

/** Its user, resource, time and first tag's offset, and its places in two indexes. */
const POST_BYTES = 28;
const ASSIGNMENT_BYTES = 12;
/** A hash table, offsets and a count, and about ten bytes of text. */
const NAME_BYTES = 32;
/** The same without the text, but with the offsets of a title and a description. */
const RESOURCE_BYTES = 29;
const SAMPLE = 256;

/** An estimate of a snapshot's bytes, from the data set's counts and a sample of its resources. */
export async function snapshotSize(client: Queryable, dataset: Dataset): Promise<number> {
  const length = (column: string): string =>
    `coalesce(octet_length(left(${column}, ${MAX_TEXT_LENGTH})), 0)`;
  const { rows } = await client.query<Record<"posts" | "assignments" | "text", number>>(
    `SELECT (SELECT coalesce(sum(post_count), 0)::float8 FROM users WHERE dataset_id = $1) AS posts,
       (SELECT coalesce(sum(post_count), 0)::float8 FROM tags WHERE dataset_id = $1) AS assignments,
       (SELECT coalesce(avg(octet_length(key) + ${length("title")} + ${length("description")}), 0)::float8
        FROM resources WHERE dataset_id = $1 AND id = ANY($2)) AS text`,
    [dataset.id, evenlySpaced(dataset.nextResourceId)],
  );
  const [{ posts, assignments, text }] = rows;
  return (
    posts * POST_BYTES +
    assignments * ASSIGNMENT_BYTES +
    (dataset.nextUserId + dataset.nextTagId) * NAME_BYTES +
    dataset.nextResourceId * (RESOURCE_BYTES + text)
  );
}

function evenlySpaced(end: number): number[] {
  return Array.from({ length: SAMPLE }, (_, index) => Math.floor((index * end) / SAMPLE));
}
