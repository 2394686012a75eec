import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Arm } from "../../evaluation/studies/arms.ts";
import { isStorable } from "../../formats/storable.ts";
import type { Prisma, Study as StoredStudy } from "../../generated/prisma/client.ts";
import { changeDataset } from "../change-dataset.ts";
import type { Database } from "../database.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { prismaIn } from "../prisma.ts";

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

export async function listStudies(database: Database, dataset: Dataset): Promise<Study[]> {
  const { study } = await database.prisma();
  const rows = await study.findMany({ where: { datasetId: dataset.id }, orderBy: { name: "asc" } });
  return rows.map((row) => studyOf(dataset, row));
}

function studyOf(dataset: Dataset, { id, name, arms, startedAt, endedAt }: StoredStudy): Study {
  return { id, dataset, name, arms: arms as unknown as Arm[], startedAt, endedAt };
}

/** Every list that a study shows starts here, so this is prepared SQL. */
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
  const { rows } = await client.query<{ name: string }>(
    "SELECT name FROM studies WHERE dataset_id = $1",
    [dataset.id],
  );
  const names = rows.map((other) => other.name);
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
    if (await findStudy(client, dataset, name)) {
      throw new FolkscopeError("CONFLICT", `There already is a study ${JSON.stringify(name)}.`);
    }
    const data = { datasetId: dataset.id, name, arms: arms as unknown as Prisma.InputJsonArray };
    return studyOf(dataset, await (await prismaIn(client)).study.create({ data }));
  });
}

/** Ending it again keeps the first end. */
export function endStudy(database: Database, datasetName: string, name: string): Promise<Study> {
  return changeDataset(database, datasetName, "existing", async ({ client, dataset }) => {
    const { id, endedAt } = await requireStudy(client, dataset, name);
    const { study } = await prismaIn(client);
    return studyOf(
      dataset,
      await study.update({ where: { id }, data: { endedAt: endedAt ?? new Date() } }),
    );
  });
}

export function deleteStudy(
  database: Database,
  datasetName: string,
  name: string,
): Promise<string> {
  return changeDataset(database, datasetName, "existing", async ({ client, dataset }) => {
    const study = await requireStudy(client, dataset, name);
    const prisma = await prismaIn(client);
    // The study goes first, which waits for the impressions that are being added to it.
    await prisma.study.delete({ where: { id: study.id } });
    await prisma.impression.deleteMany({ where: { studyId: study.id } });
    return study.name;
  });
}
