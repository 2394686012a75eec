import { didYouMean } from "../../basics/did-you-mean.ts";
import { FolkscopeError } from "../../basics/errors.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { tableOf } from "../partitions/table-of.ts";

/** Returns how many cells the belief matrix had. */
export async function deleteMatrix(change: DatasetChange, name: string): Promise<number> {
  const { client, dataset } = change;
  const beliefs = `${tableOf(dataset, "beliefs")} WHERE dataset_id = $1`;
  const { rowCount } = await client.query(`DELETE FROM ${beliefs} AND matrix = $2`, [
    dataset.id,
    name,
  ]);
  if (rowCount) {
    change.noteChange();
    return rowCount;
  }
  const { rows } = await client.query<{ matrix: string }>(
    `SELECT DISTINCT matrix FROM ${beliefs}`,
    [dataset.id],
  );
  const hint = didYouMean(
    name,
    rows.map(({ matrix }) => matrix),
  );
  throw new FolkscopeError("NOT_FOUND", `There is no matrix ${JSON.stringify(name)}.${hint}`);
}
