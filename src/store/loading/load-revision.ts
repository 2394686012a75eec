import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Revision, SavedPost } from "../../folksonomy/revise.ts";
import { NO_USER } from "../change-dataset.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { tableOf } from "../partitions/table-of.ts";
import { loadVocabulary } from "./load-vocabulary.ts";
import { revisePostTexts, reviseResources, TEXT_COLUMNS, type Texts } from "./revise-texts.ts";

/** What has changed since a folksonomy of `version`, no older than the data set's `revisableFrom`. */
export async function loadRevision(
  client: Queryable,
  dataset: Dataset,
  earlier: Folksonomy,
  version: number,
): Promise<Revision> {
  const extended = await loadVocabulary(client, dataset, earlier.data.vocabulary);
  const { rows } = await client.query<SavedPost & Texts & { wasDeleted: boolean }>({
    text: changedPosts(dataset),
    values: [dataset.id, version],
  });
  const resources = rows.filter(({ user }) => user === NO_USER).map(({ resource }) => resource);
  const postTexts = revisePostTexts(extended.postTexts, rows);
  return {
    vocabulary: await reviseResources(client, dataset, { ...extended, postTexts }, resources),
    deleted: rows.filter(({ wasDeleted }) => wasDeleted),
    saved: rows.filter(({ tags }) => tags !== null),
  };
}

const seconds = (column: string): string =>
  `coalesce(extract(epoch FROM ${column})::float8, 'NaN')`;

const changedPosts = (dataset: Dataset): string => `
  SELECT user_id AS user, resource_id AS resource, "wasDeleted", time, tags, "assignedAt",
    ${TEXT_COLUMNS}
  FROM (SELECT user_id, resource_id, bool_or(was_deleted) AS "wasDeleted" FROM post_changes
    WHERE dataset_id = $1 AND version > $2 GROUP BY user_id, resource_id) changed
  LEFT JOIN LATERAL (SELECT id, title, description, ${seconds("posted_at")} AS time FROM ${tableOf(dataset, "posts")}
    WHERE dataset_id = $1 AND user_id = changed.user_id AND resource_id = changed.resource_id
      AND NOT (SELECT is_spammer FROM ${tableOf(dataset, "users")} WHERE dataset_id = $1 AND id = changed.user_id)
    LIMIT 1) post ON true,
  LATERAL (SELECT array_agg(tag_id ORDER BY position) AS tags,
      array_agg(${seconds("assigned_at")} ORDER BY position) AS "assignedAt"
    FROM ${tableOf(dataset, "assignments")} WHERE dataset_id = $1 AND post_id = post.id) tagged
  ORDER BY post.id`;
