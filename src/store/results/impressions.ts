import { FolkscopeError } from "../../basics/errors.ts";
import type { Impression } from "../../generated/prisma/client.ts";
import { changeDataset } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import type { Queryable } from "../datasets.ts";
import { writeRecords } from "../editing/write-records.ts";
import type { Study } from "./studies.ts";

export type StoredImpression = Omit<Impression, "datasetId" | "studyId" | "userId"> & {
  readonly user: string;
};

const columnsOf = ({
  dataset,
}: Study): string => `impressions.id, arm, resource, shown_at AS "shownAt", saved_at AS "savedAt",
  shown_tags AS "shownTags", saved_tags AS "savedTags",
  (SELECT name FROM users WHERE dataset_id = ${dataset.id} AND id = user_id) AS "user"`;

/** The locks make an erasure or a deletion wait for this row, and then delete it too. */
const insertInto = (
  study: Study,
): string => `INSERT INTO impressions (dataset_id, study_id, user_id, arm, resource, shown_tags)
  SELECT dataset_id, studies.id, users.id, $3, $4, $5 FROM users JOIN studies USING (dataset_id)
  WHERE dataset_id = ${study.dataset.id} AND studies.id = $1 AND users.name = $2 FOR KEY SHARE
  RETURNING ${columnsOf(study)}`;

export async function addImpression(
  database: Database,
  study: Study,
  shown: Pick<StoredImpression, "user" | "arm" | "resource" | "shownTags">,
): Promise<StoredImpression> {
  const { user, arm, resource, shownTags } = shown;
  const values = [study.id, user, arm, resource, shownTags];
  const insert = async (client: Queryable): Promise<StoredImpression> => {
    const { rows } = await client.query<StoredImpression>(insertInto(study), values);
    if (rows.length > 0) return rows[0];
    const message = `The study "${study.name}" has been deleted, or its user erased.`;
    throw new FolkscopeError("NOT_FOUND", message);
  };
  const find = "SELECT FROM users WHERE dataset_id = $1 AND name = $2";
  if ((await database.pool.query(find, [study.dataset.id, user])).rowCount)
    return database.write(insert);
  // Someone with no posts yet becomes a user here, so that they can be erased like any other.
  return changeDataset(database, study.dataset.name, "existing", async (change) => {
    await writeRecords(change, [{ kind: "user", name: user, attributes: new Map() }]);
    return insert(change.client);
  });
}

/** A later save for the same impression takes the place of the earlier one. */
export async function recordSave(
  client: Queryable,
  study: Study,
  id: number,
  tags: readonly string[],
): Promise<StoredImpression> {
  const { rows } = await client.query<StoredImpression>(
    `UPDATE impressions SET saved_tags = $3, saved_at = now() WHERE study_id = $1 AND id = $2
     RETURNING ${columnsOf(study)}`,
    [study.id, id, tags],
  );
  if (rows.length > 0) return rows[0];
  throw new FolkscopeError("NOT_FOUND", `The study "${study.name}" has no impression ${id}.`);
}

export async function listImpressions(
  client: Queryable,
  study: Study,
  after: number,
  first: number,
): Promise<StoredImpression[]> {
  const { rows } = await client.query<StoredImpression>(
    `SELECT ${columnsOf(study)} FROM impressions WHERE study_id = $1 AND id > $2 ORDER BY id LIMIT $3`,
    [study.id, after, first],
  );
  return rows;
}

/** Each for one list. A list after which nothing was saved scores 0 in all of them. */
const MEASURES = {
  ACCEPTANCE: "(accepted > 0)::int",
  PRECISION: "accepted / greatest(cardinality(shown_tags), 1)",
  RECALL: "accepted / greatest(cardinality(saved_tags), 1)",
  SAVE_RATE: "(saved_at IS NOT NULL)::int",
} as const;

export interface Participant {
  readonly arm: number;
  readonly impressions: number;
  readonly saves: number;
  /** The measure's mean over the user's lists. */
  readonly value: number;
}

/** The study's users by name, without spammers. */
export async function loadParticipants(
  client: Queryable,
  study: Study,
  measure: keyof typeof MEASURES,
): Promise<Participant[]> {
  const { rows } = await client.query<Participant>(
    `SELECT arm, count(*)::int AS impressions, count(saved_at)::int AS saves,
       avg(${MEASURES[measure]})::float8 AS value
     FROM impressions
     JOIN users ON users.dataset_id = ${study.dataset.id} AND users.id = user_id,
     LATERAL (SELECT count(*)::numeric AS accepted FROM unnest(shown_tags) tag
              WHERE tag = ANY(saved_tags)) counted
     WHERE study_id = $1 AND NOT is_spammer GROUP BY arm, name ORDER BY name`,
    [study.id],
  );
  return rows;
}
