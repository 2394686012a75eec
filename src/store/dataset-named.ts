import { findDataset, noSuchDataset, type Dataset, type Queryable } from "./datasets.ts";

/** A data set that has to exist. */
export async function datasetNamed(client: Queryable, name: string): Promise<Dataset> {
  const dataset = await findDataset(client, name);
  if (!dataset) throw await noSuchDataset(client, name);
  return dataset;
}
