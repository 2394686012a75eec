import type { DatasetsQuery } from "../../generated/web/operations.ts";

export type Dataset = DatasetsQuery["datasets"][number];

export interface ViewProps {
  readonly dataset: Dataset;
}

/** A figure or table leaves the workbench as a file, so it has to say itself that it is simulated. */
export function titleOf({ name, simulated }: Pick<Dataset, "name" | "simulated">): string {
  return simulated ? `${name} (simulated)` : name;
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

/** Such as "1 post" and "1,200 posts". */
export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Such as "a, b and c". */
export function listed(names: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}
