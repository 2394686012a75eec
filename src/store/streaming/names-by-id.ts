import { textAt } from "../../basics/text-column.ts";
import type { Dataset, Queryable } from "../datasets.ts";
import { loadNameColumn } from "../loading/load-vocabulary.ts";

/** Ids follow first use, so the common names have low ones. This many are decoded only once. */
export const EARLY_IDS = 65_536;

/** An export holds these names as bytes: looking them up for each batch takes longer than all else. */
export async function namesById(
  client: Queryable,
  dataset: Dataset,
  table: "users" | "tags",
): Promise<(id: number) => string> {
  const column = await loadNameColumn(client, dataset, table);
  const length = Math.min(EARLY_IDS, column.offsets.length - 1);
  const early = Array.from({ length }, (_, id) => textAt(column, id));
  return (id) => (id < length ? early[id] : textAt(column, id));
}
