import type { Dataset, Queryable } from "../datasets.ts";
import { byId, type Lookup } from "./read-batches.ts";

/**
 * Ids follow first use, so the common names have low ones. An export keeps this many of them
 * throughout, and each batch looks up only its others.
 */
export const EARLY_IDS = 65_536;

/** Names by id, given a batch's lookup of its later ids. */
export type NamesOfBatch = (later: Lookup<[string]>) => (id: number) => string;

export async function earlyNames(
  client: Queryable,
  dataset: Dataset,
  table: "users" | "tags",
): Promise<NamesOfBatch> {
  const { rows } = await client.query<{ ids: number[] | null; names: string[] }>(
    `SELECT to_json(array_agg(id)) AS ids, to_json(array_agg(name)) AS names FROM ${table}
     WHERE dataset_id = $1 AND id < ${EARLY_IDS}`,
    [dataset.id],
  );
  const [{ ids, names }] = rows;
  const early = Array.from({ length: EARLY_IDS }, () => "");
  ids?.forEach((id, row) => (early[id] = names[row]));
  return (later) => {
    const laterName = byId(later, (row) => later[1][row]);
    return (id) => (id < EARLY_IDS ? early[id] : laterName(id));
  };
}
