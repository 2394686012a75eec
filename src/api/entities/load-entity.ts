import { FolkscopeError } from "../../basics/errors.ts";
import type { Dataset } from "../../store/datasets.ts";
import { findRows } from "../../store/reading/read-rows.ts";
import type { Row, Table } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { noteStatement } from "./in-memory.ts";
import { loaderFor, ROWS_PER_BATCH } from "./loader.ts";

export type Entity<R extends Row = Row> = R & { readonly dataset: Dataset };

/** A merge or an erasure came between two statements. A query then runs again, at one version. */
export class ChangedWhileRead extends FolkscopeError {}

/** The entity whose id, name or key has this value. Those asked for together take one statement. */
export function findEntity<R extends Row>(
  context: Context,
  dataset: Dataset,
  table: Table<R>,
  field: keyof R & string,
  value: number | string,
): Promise<Entity<R> | undefined> {
  return loaderFor(
    context,
    dataset,
    `${table.name} by ${field}`,
    async (values: readonly (number | string)[]) => {
      noteStatement(context, dataset);
      const rows = await findRows(context, dataset, table, field, values);
      const found = new Map<unknown, Entity<R>>(
        rows.map((row) => [row[field], { ...row, dataset }]),
      );
      return values.map((sought) => found.get(sought));
    },
    { maxBatchSize: ROWS_PER_BATCH },
  ).load(value);
}

/** The entity that another one refers to. */
export async function loadEntity<R extends Row>(
  context: Context,
  dataset: Dataset,
  table: Table<R>,
  id: number,
): Promise<Entity<R>> {
  const entity = await findEntity(context, dataset, table, "id", id);
  if (entity) return entity;
  const message = `A ${table.type.toLowerCase()} was deleted while it was being read. Try again.`;
  throw new ChangedWhileRead("CONFLICT", message);
}

export function loadIfAny<R extends Row>(
  context: Context,
  dataset: Dataset,
  table: Table<R>,
  id: number | null | undefined,
): Promise<Entity<R>> | null {
  return id == null ? null : loadEntity(context, dataset, table, id);
}

/** Resolves a stored field, also of a source that came with no more than its id and name. */
export function storedField<R extends Row, Field extends keyof R>(table: Table<R>, field: Field) {
  return (source: Entity, _: unknown, context: Context): R[Field] | Promise<R[Field]> =>
    field in source
      ? (source as Entity<R>)[field]
      : loadEntity(context, source.dataset, table, source.id).then((entity) => entity[field]);
}
