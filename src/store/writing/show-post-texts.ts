import { NO_USER, type DatasetChange } from "../change-dataset.ts";
import { integerArray } from "../integer-array.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";

const COLUMNS = "title, title_from_post, description, description_from_post";

/** The text, and whether it is a post's. */
const shown = (text: string): string =>
  `CASE WHEN ${text} IS NULL OR ${text}_from_post THEN posted_${text} ELSE ${text} END,
   posted_${text} IS NOT NULL AND (${text} IS NULL OR ${text}_from_post)`;

/**
 * A resource shows its catalogue's title and description, or else those of its first post that has
 * one. This brings that up to date for resources whose posts have gained or lost a text.
 */
export async function showPostTexts(
  change: DatasetChange,
  resourceIds: readonly number[],
): Promise<void> {
  if (resourceIds.length === 0) return;
  const { client, dataset } = change;
  const posts = `${tableOf(dataset, "posts")} WHERE dataset_id = $1`;
  const texts = `${shown("title")}, ${shown("description")}`;
  const { rows } = await queryAbout<{ id: number }>(
    client,
    resourceIds.length,
    `WITH posted AS MATERIALIZED (
       SELECT resource, (SELECT title FROM ${posts} AND id = titled) AS posted_title,
         (SELECT description FROM ${posts} AND id = described) AS posted_description
       FROM unnest($2::int[]) resource, LATERAL (
         SELECT min(id) FILTER (WHERE title IS NOT NULL) AS titled,
           min(id) FILTER (WHERE description IS NOT NULL) AS described
         FROM ${posts} AND resource_id = resource) firsts)
     UPDATE ${tableOf(dataset, "resources")} SET (${COLUMNS}) = (${texts}) FROM posted
     WHERE dataset_id = $1 AND id = resource AND (${COLUMNS}) IS DISTINCT FROM (${texts})
     RETURNING id`,
    [dataset.id, integerArray([...new Set(resourceIds)])],
  );
  for (const { id } of rows) change.notePost(NO_USER, id);
}
