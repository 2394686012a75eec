import { deserialize, serialize } from "node:v8";
import { sharedCopy, type Column } from "../basics/shared-arrays.ts";
import { VERSION } from "../reports/manifest.ts";

/** A trainer's model, with what is known of the posts that it was trained on. */
export interface TrainedModel {
  readonly model: unknown;
  readonly version: number;
  readonly tagCounts: Int32Array;
}

/** Another Folkscope may lay a model out differently, and an older Node.js cannot read its bytes. */
export const RELEASE: string = `${VERSION} node ${Number.parseInt(process.versions.node)}`;

/**
 * How far the posts have moved on since training: Σ |n(t) now − n(t) then| over Σ n(t) then. Added,
 * deleted and edited posts all count, and so do merged tags and users marked as spammers.
 */
export function drift({ tagCounts: then }: TrainedModel, now: Int32Array): number {
  let [changed, trainedOn] = [0, 0];
  for (let tag = 0; tag < Math.max(then.length, now.length); tag++) {
    const count = tag < then.length ? then[tag] : 0;
    changed += Math.abs((tag < now.length ? now[tag] : 0) - count);
    trainedOn += count;
  }
  return changed === 0 ? 0 : changed / trainedOn;
}

export const modelToBytes: (trained: TrainedModel) => Buffer = serialize;

export function modelFromBytes(bytes: Buffer): TrainedModel {
  return inSharedMemory(deserialize(bytes)) as TrainedModel;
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
