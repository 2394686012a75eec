import type { Dataset } from "../../store/datasets.ts";

/** Whoever knows an entity's id and name can return it. Its other fields are loaded on demand. */
export interface UserSource {
  readonly dataset: Dataset;
  readonly id: number;
  readonly name: string;
}

export interface TagSource {
  readonly dataset: Dataset;
  readonly id: number;
  readonly name: string;
}

export interface ResourceSource {
  readonly dataset: Dataset;
  readonly id: number;
  readonly key: string;
}
