import type { DatasetsQuery } from "../../generated/web/operations.ts";

export interface ViewProps {
  readonly dataset: DatasetsQuery["datasets"][number];
}

/** A figure or table leaves the workbench as a file, so it has to say itself that it is simulated. */
export function titleOf({ name, simulated }: ViewProps["dataset"]): string {
  return simulated ? `${name} (simulated)` : name;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}
