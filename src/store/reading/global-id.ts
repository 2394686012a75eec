import { FolkscopeError } from "../../basics/errors.ts";
import type { Dataset } from "../datasets.ts";

export type NodeType = "Dataset" | "User" | "Tag" | "Resource" | "Post" | "Page" | "Request";

export interface GlobalId {
  readonly type: NodeType;
  readonly datasetId: number;
  /** The row's id. A page need not be stored, so its key is its path. */
  readonly key: string;
}

const MAX_INTEGER = 2 ** 31 - 1;
const PARTS = /^(Dataset|User|Tag|Resource|Post|Page|Request):(\d+):(.+)$/s;

export function globalId(type: NodeType, datasetId: number, key: number | string): string {
  return Buffer.from(`${type}:${datasetId}:${key}`).toString("base64url");
}

export function parseGlobalId(id: string): GlobalId {
  const [, name, datasetId, key] = PARTS.exec(Buffer.from(id, "base64url").toString()) ?? [];
  const type = name as NodeType;
  const isWellFormed =
    isRowId(Number(datasetId)) &&
    (type === "Page" || (/^\d+$/.test(key) && isRowId(Number(key)))) &&
    globalId(type, Number(datasetId), key) === id;
  if (isWellFormed) return { type, datasetId: Number(datasetId), key };
  throw new FolkscopeError("BAD_USER_INPUT", `${quoted(id)} is not an id. Use an \`id\` field's.`);
}

/** The key in an id that has to be of this type and data set. */
export function keyOf(type: NodeType, dataset: Dataset, id: string): string {
  const parsed = parseGlobalId(id);
  if (parsed.type === type && parsed.datasetId === dataset.id) return parsed.key;
  const problem =
    parsed.type === type
      ? `belongs to another data set than "${dataset.name}"`
      : `is that of a ${parsed.type}, not of a ${type}`;
  throw new FolkscopeError("BAD_USER_INPUT", `The id ${quoted(id)} ${problem}.`);
}

export function rowIdOf(type: Exclude<NodeType, "Page">, dataset: Dataset, id: string): number {
  return Number(keyOf(type, dataset, id));
}

export function isRowId(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_INTEGER;
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}
