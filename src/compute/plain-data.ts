import { deserialize, serialize } from "node:v8";
import { sharedCopy, type Column } from "../basics/shared-arrays.ts";
import { CODE_DIGEST } from "../generated/code-digest.ts";
import { VERSION } from "../reports/manifest.ts";

/** Another Folkscope may lay data out differently, and an older Node.js cannot read its bytes. */
export const RELEASE: string = `${VERSION} ${CODE_DIGEST} node ${Number.parseInt(process.versions.node)}`;

/** Objects, lists and typed arrays, in the form that is stored for a process of the same release. */
export const toBytes: (data: unknown) => Buffer = serialize;

export function fromBytes(bytes: Buffer): unknown {
  return inSharedMemory(deserialize(bytes));
}

function inSharedMemory(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) {
    return sharedCopy(value.constructor as typeof Float64Array, value as Column);
  }
  if (Array.isArray(value)) return value.map(inSharedMemory);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, inSharedMemory(part)]),
  );
}
