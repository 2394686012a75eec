import type { Dataset } from "../../store/datasets.ts";
import type { NamedRow, PostRow, ResourceRow, UserRow } from "../../store/reading/tables.ts";
import type { Connection } from "./connection.ts";
import type { Entity } from "./load-entity.ts";

/** A resolver needs only an entity's id and name to return it. Its other fields are loaded on demand. */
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

export type PostSource = Entity<PostRow>;

export type UserConnectionSource = Connection<UserRow>;
export type TagConnectionSource = Connection<NamedRow>;
export type ResourceConnectionSource = Connection<ResourceRow>;
export type PostConnectionSource = Connection<PostRow>;
