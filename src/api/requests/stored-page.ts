import { isStorable } from "../../formats/storable.ts";
import type { Dataset } from "../../store/datasets.ts";
import { readPageAttributes, type StoredAttribute } from "../../store/reading/page-attributes.ts";
import { PAGES, type PageRow } from "../../store/reading/request-tables.ts";
import type { PageKey } from "../../trails/page-key.ts";
import type { Context } from "../context.ts";
import { loadIfAny, type Entity } from "../entities/load-entity.ts";
import { loaderFor } from "../entities/loader.ts";
import { pageSource, type PageSource } from "../trails/page-source.ts";

/** An attribute can be a whole text, so one answer is kept small. */
const PAGES_PER_STATEMENT = 100;

export function pageOfRow({ dataset, key, isPublication }: Entity<PageRow>): PageSource {
  return pageSource(dataset, key, isPublication);
}

export async function loadPage(
  context: Context,
  dataset: Dataset,
  id: number | null | undefined,
): Promise<PageSource | null> {
  const row = await loadIfAny(context, dataset, PAGES, id);
  return row && pageOfRow(row);
}

/** The page's attributes with these names, or else all. */
export async function loadAttributes(
  context: Context,
  { dataset, key }: PageSource,
  names: readonly string[] | null | undefined,
): Promise<StoredAttribute[]> {
  if (!dataset.partitions.includes("page_attributes")) return [];
  const wanted = names?.filter(isStorable).map((name) => name.toLowerCase());
  const loader = loaderFor(
    context,
    dataset,
    `page attributes ${JSON.stringify(wanted)}`,
    (keys: readonly PageKey[]) => readPageAttributes(context, dataset, keys, wanted),
    { maxBatchSize: PAGES_PER_STATEMENT },
  );
  return loader.load(key);
}
