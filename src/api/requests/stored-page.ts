import type { Dataset } from "../../store/datasets.ts";
import { PAGES, type PageRow } from "../../store/reading/request-tables.ts";
import type { Context } from "../context.ts";
import { loadIfAny, type Entity } from "../entities/load-entity.ts";
import { pageSource, type PageSource } from "../trails/page-source.ts";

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
