import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Arm } from "../../evaluation/studies/arms.ts";
import { isStorable } from "../../formats/storable.ts";
import { changeDataset } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import type { Dataset, Queryable } from "../datasets.ts";

export interface Study {
  readonly id: number;
  readonly dataset: Dataset;
  readonly name: string;
  readonly arms: readonly Arm[];
  readonly startedAt: Date;
  readonly endedAt: Date | null;
}

type StudyRow = Omit<Study, "dataset">;

const COLUMNS = `id, name, arms, started_at AS "startedAt", ended_at AS "endedAt"`;

export async function listStudies(client: Queryable, dataset: Dataset): Promise<Study[]> {
  const { rows } = await client.query<StudyRow>(
    `SELECT ${COLUMNS} FROM studies WHERE dataset_id = $1 ORDER BY name`,
    [dataset.id],
  );
  return rows.map((row) => ({ ...row, dataset }));
}

export async function findStudy(
  client: Queryable,
  dataset: Dataset,
  name: string,
): Promise<Study | undefined> {
  if (!isStorable(name)) return undefined;
  const { rows } = await client.query<StudyRow>({
    name: "study by name",
    text: `SELECT ${COLUMNS} FROM studies WHERE dataset_id = $1 AND name = $2`,
    values: [dataset.id, name],
  });
  return rows[0] && { ...rows[0], dataset };
}

export async function requireStudy(
  client: Queryable,
  dataset: Dataset,
  name: string,
): Promise<Study> {
  const study = await findStudy(client, dataset, name);
  if (study) return study;
  const names = (await listStudies(client, dataset)).map((other) => other.name);
  const message = `There is no study ${JSON.stringify(name)}.${didYouMean(name, names)}`;
  throw new FolkscopeError("NOT_FOUND", message);
}

export function createStudy(
  database: Database,
  datasetName: string,
  name: string,
  arms: readonly Arm[],
): Promise<Study> {
  return changeDataset(database, datasetName, "existing", async ({ client, dataset }) => {
    const { rows } = await client.query<StudyRow>(
      `INSERT INTO studies (dataset_id, name, arms) VALUES ($1, $2, $3)
       ON CONFLICT DO NOTHING RETURNING ${COLUMNS}`,
      [dataset.id, name, JSON.stringify(arms)],
    );
    if (rows.length > 0) return { ...rows[0], dataset };
    throw new FolkscopeError("CONFLICT", `There already is a study ${JSON.stringify(name)}.`);
  });
}

/** Ending it again keeps the first end. */
export function endStudy(database: Database, datasetName: string, name: string): Promise<Study> {
  return changeDataset(database, datasetName, "existing", async ({ client, dataset }) => {
    const { id } = await requireStudy(client, dataset, name);
    const { rows } = await client.query<StudyRow>(
      `UPDATE studies SET ended_at = coalesce(ended_at, now()) WHERE id = $1 RETURNING ${COLUMNS}`,
      [id],
    );
    return { ...rows[0], dataset };
  });
}

export function deleteStudy(
  database: Database,
  datasetName: string,
  name: string,
): Promise<string> {
  return changeDataset(database, datasetName, "existing", async ({ client, dataset }) => {
    const study = await requireStudy(client, dataset, name);
    // The study goes first, which waits for the impressions that are being added to it.
    await client.query("DELETE FROM studies WHERE id = $1", [study.id]);
    await client.query("DELETE FROM impressions WHERE study_id = $1", [study.id]);
    return study.name;
  });
}
