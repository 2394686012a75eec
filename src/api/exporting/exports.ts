import { similarityData } from "../../compute/trails/similarity-data.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import { requireCount } from "../../basics/refuse.ts";
import { batchesOf } from "../../exporting/batches-of.ts";
import { linkToFile, linkToRows, readRows } from "../../exporting/downloads.ts";
import type { Download, LinkOptions } from "../../exporting/downloads.ts";
import { bytesOf, requireTableFormat } from "../../exporting/export-file.ts";
import { checkPseudonymKey, namingWith } from "../../exporting/pseudonyms.ts";
import { checkSelection, type Selection } from "../../exporting/stored-tables.ts";
import { TrailTables } from "../../exporting/trail-tables.ts";
import type { OutputTable } from "../../formats/writing/output-table.ts";
import type { ExportTagCloudsArgs } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import { TEXT } from "../../trails/page-attributes.ts";
import { PAGE_TYPES, pageAt, type Page } from "../../trails/pages.ts";
import type { Context } from "../context.ts";
import { openTrails } from "../trails/arguments.ts";
import { requirePage } from "../trails/page-source.ts";
import { requireAtMost } from "../limits/limits.ts";

export interface ExportSource {
  readonly dataset: Dataset;
  readonly options: LinkOptions;
}

/** A prepared file is kept no longer than this. */
const MAX_LINK_SECONDS = 86_400;
const MAX_PATHS = 100_000;

export function exportOf(dataset: Dataset, options: LinkOptions): ExportSource {
  requireCount("expiresInSeconds", options.expiresInSeconds);
  requireAtMost("expiresInSeconds", options.expiresInSeconds, MAX_LINK_SECONDS);
  checkPseudonymKey(options.pseudonymKey);
  return { dataset, options };
}

export function exportSelection(
  context: Context,
  { dataset, options }: ExportSource,
  selection: Selection & { readonly prepare?: boolean | null },
): Promise<Download> {
  checkSelection(dataset, selection, options);
  if (!(selection.prepare ?? options.format === "TAGREC")) {
    return linkToRows(context, dataset, selection, options);
  }
  const bytes = readRows(context, dataset, selection, options);
  return linkToFile(context, dataset, selection.content, options, bytes);
}

/** What is computed is written at once, so that opening a link never starts a computation. */
export function exportTable(
  context: Context,
  { dataset, options }: ExportSource,
  content: string,
  table: OutputTable,
): Promise<Download> {
  return linkToFile(context, dataset, content, options, bytesOf(table, dataset, options));
}

export async function exportTrails(
  context: Context,
  source: ExportSource,
  content: string,
  { settings }: Pick<ExportTagCloudsArgs, "settings">,
  tableOf: (tables: TrailTables, data: TrailData) => Promise<OutputTable>,
): Promise<Download> {
  requireTableFormat(source.options, content);
  const data = await openTrails(context, source.dataset, settings);
  const tables = new TrailTables(data, namingWith(source.options.pseudonymKey), context);
  return exportTable(context, source, content, await tableOf(tables, data));
}

export async function pagesOf(
  context: Context,
  data: TrailData,
  { paths, types }: ExportTagCloudsArgs,
): Promise<Page[]> {
  const isWanted = (page: Page): boolean => types?.includes(PAGE_TYPES[page.type]) ?? true;
  if (!paths) {
    const hasOnlyTexts =
      data.folksonomy.postCount === 0 && data.navigation.pageAttributes.names.includes(TEXT);
    const { pages } = (await similarityData(data, hasOnlyTexts)).vectors;
    return Array.from(pages.type, (_, index) => pageAt(pages, index)).filter(isWanted);
  }
  requireAtMost("The number of paths", paths.length, MAX_PATHS);
  const find = (positions: number[]): Promise<Page[]> =>
    Promise.all(positions.map((position) => requirePage(context, data, paths[position])));
  const found: Page[] = [];
  for await (const pages of batchesOf(paths.length, context, find)) found.push(...pages);
  return found.filter(isWanted);
}
