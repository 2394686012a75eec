import { FolkscopeError } from "../../basics/errors.ts";
import { isStorable } from "../../formats/storable.ts";
import { isRowId, quoted } from "../../store/reading/global-id.ts";
import type { Position } from "../../store/reading/keyset.ts";
import type { SortKey } from "../../store/reading/tables.ts";

/** A cursor is valid in any list with the same table, data set and order. */
export interface CursorScope {
  readonly table: string;
  readonly datasetId: number;
  readonly order: string;
}

/** From about 4400 BC to the year 255,000, which both PostgreSQL and JavaScript can hold. */
const TIMES = { min: -2e14, max: 8e15 };

export function cursorOf({ table, datasetId, order }: CursorScope, position: Position): string {
  const parts = [table, datasetId, order, position.id, position.value];
  return Buffer.from(JSON.stringify(parts)).toString("base64url");
}

export function parseCursor(cursor: string, scope: CursorScope, key?: SortKey): Position {
  const refuse = (problem: string): never => {
    throw new FolkscopeError("BAD_USER_INPUT", `The cursor ${quoted(cursor)} ${problem}.`);
  };
  const malformed = "is not one that Folkscope gave. Use an `endCursor` or `startCursor` as it is";
  const [table, datasetId, order, id, value] = partsOf(cursor);
  if (typeof table !== "string" || typeof order !== "string") refuse(malformed);
  if (table !== scope.table) refuse(`belongs to another list than one of ${scope.table}`);
  if (datasetId !== scope.datasetId) refuse("belongs to another data set");
  if (order !== scope.order) refuse(`belongs to another order than ${scope.order}`);
  return isRowId(id) && fits(value, key) ? { id, value } : refuse(malformed);
}

function partsOf(cursor: string): unknown[] {
  try {
    const parts: unknown = JSON.parse(Buffer.from(cursor, "base64url").toString());
    return Array.isArray(parts) ? parts : [];
  } catch {
    return [];
  }
}

function fits(value: unknown, key?: SortKey): value is Position["value"] {
  if (key?.type === "int") return isRowId(value);
  if (key?.type === "text") return typeof value === "string" && isStorable(value);
  if (key && typeof value === "number") return value > TIMES.min && value < TIMES.max;
  return value === null;
}
