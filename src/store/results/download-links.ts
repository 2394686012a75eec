import type { Download as StoredLink } from "../../generated/prisma/client.ts";
import type { Database } from "../database.ts";
import type { Dataset } from "../datasets.ts";
import { storeDerived } from "../editing/store-derived.ts";
import { prismaIn } from "../prisma.ts";

/** Says whether it was stored: not if the data set has been deleted, or had a user erased. */
export async function storeLink(
  database: Database,
  dataset: Dataset,
  link: Omit<StoredLink, "datasetId">,
): Promise<boolean> {
  const { download } = await database.prisma();
  await download.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  return storeDerived(database, dataset, dataset.version, async (client) =>
    (await prismaIn(client)).download.create({ data: { ...link, datasetId: dataset.id } }),
  );
}

/** A link that has expired is not found. */
export async function findLink(database: Database, token: string): Promise<StoredLink | null> {
  if (!/^[\w-]+$/.test(token)) return null;
  const { download } = await database.prisma();
  return download.findFirst({ where: { token, expiresAt: { gt: new Date() } } });
}

export async function deleteLink(database: Database, token: string): Promise<void> {
  await (await database.prisma()).download.deleteMany({ where: { token } });
}
