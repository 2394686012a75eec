import type { StoredRunFragment } from "../../../generated/web/operations.ts";
import { describeProtocol, type Protocol } from "../../../reports/evaluation/wording.ts";
import type { Table } from "../../../reports/table.ts";
import { listed, titleOf, type Dataset } from "../../parts/view.ts";

export interface Run extends StoredRunFragment {
  readonly dataset: Pick<Dataset, "name" | "simulated">;
}

/** What this view reads in a manifest. */
interface Manifest {
  readonly settings: { readonly protocol: Protocol; readonly search?: object | null };
}

export function settingsOf({ manifest }: StoredRunFragment): Manifest["settings"] {
  return (JSON.parse(manifest) as Manifest).settings;
}

/** Version 0.2.1 stored nothing from which intervals or tests could be made. */
export function hasOnlyMeans({ testSetDigest }: StoredRunFragment): boolean {
  return testSetDigest === null;
}

export function protocolOf(run: StoredRunFragment): string {
  return describeProtocol(settingsOf(run).protocol);
}

export function algorithmsOf({ results }: StoredRunFragment): string[] {
  return [...new Set(results.map(({ title }) => title))];
}

/** Such as "demo (simulated), runs 2 and 3". The runs are of one data set. */
export function titleOfRuns(runs: readonly Run[]): string {
  const ids = listed(runs.map(({ id }) => String(id)));
  return `${titleOf(runs[0].dataset)}, ${runs.length === 1 ? "run" : "runs"} ${ids}`;
}

/** A table that the API wrote in the format `CELLS`. */
export function readTable(cells: string): Table {
  return JSON.parse(cells) as Table;
}

export function finishOf({ createdAt }: StoredRunFragment): string {
  return createdAt.slice(0, 16).replace("T", " ");
}
