import { DEFAULT_ROUTES, type Routes } from "../trails/routes.ts";
import type { Dataset } from "./datasets.ts";

/** The paths of a data set's pages: its site's own, or else the default ones. */
export function routesOf(dataset: Dataset): Routes {
  return (dataset.routes as Routes | null) ?? DEFAULT_ROUTES;
}
