import type { PageKey } from "../../trails/page-key.ts";
import type { Dataset } from "../datasets.ts";
import { pagesWithKeys } from "./request-filters.ts";
import { readRows, type Reader } from "./statement.ts";

export interface StoredAttribute {
  readonly name: string;
  readonly values: readonly string[];
}

/** For each page, its attributes in the order of their names: those that are named, or else all. */
export async function readPageAttributes(
  reader: Reader,
  dataset: Dataset,
  pages: readonly PageKey[],
  names: readonly string[] | undefined,
): Promise<StoredAttribute[][]> {
  const rows = await readRows<StoredAttribute & { place: number }>(
    reader,
    dataset,
    (
      statement,
    ) => `SELECT place::int, attributes.* FROM ${pagesWithKeys(statement, pages)}, LATERAL (
      SELECT name, array_agg(value ORDER BY position) AS values
      FROM ${statement.rowsOf("page_attributes")} AND page_id = found.id
        AND ${names ? `name = ANY(${statement.bind(names, "text[]")})` : "true"}
      GROUP BY name ORDER BY name) attributes`,
  );
  const byPage = pages.map((): StoredAttribute[] => []);
  for (const { place, name, values } of rows) byPage[place - 1].push({ name, values });
  return byPage;
}
