import type { Column } from "../formats/writing/output-table.ts";
import { routesOf } from "../store/dataset-routes.ts";
import type { Dataset } from "../store/datasets.ts";
import type { PageKey } from "../trails/page-key.ts";
import { pathOfPage } from "../trails/page-paths.ts";
import type { Naming } from "./pseudonyms.ts";

/** A path alone does not say what its page lists, unless the reader knows the site's routes. */
export function pageColumns(name: string): Column[] {
  return [
    [name, "text"],
    [`${name}_type`, "text"],
  ];
}

/** The cells for `pageColumns`. The page's owner is called what they are elsewhere in the file. */
export function pageCells(
  dataset: Dataset,
  naming: Naming,
  key: PageKey,
  isPublication: boolean,
): [path: string, type: string] {
  const renamed = "user" in key ? { ...key, user: naming(key.user) } : key;
  return [pathOfPage(routesOf(dataset), renamed, isPublication), key.type];
}
