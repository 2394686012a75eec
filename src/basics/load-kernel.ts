import { FolkscopeError } from "./errors.ts";

interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): void;
}

/** TypeScript declares this global only together with those of browsers. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: { readonly memory: Memory } };
};

export interface Kernel<Exports, Region extends string> {
  readonly exports: Exports;
  readonly buffer: ArrayBuffer;
  /** Where each region starts in `buffer`, on a cache line of its own. */
  readonly addresses: Readonly<Record<Region, number>>;
}

const PAGE_BYTES = 2 ** 16;
const MAX_BYTES = 4e9;

/** A SIMD kernel with zeroed regions of so many 4-byte words. `work` names it if they do not fit. */
export function loadKernel<Exports, Region extends string>(
  wasm: Uint8Array,
  words: Readonly<Record<Region, number>>,
  work: string,
): Kernel<Exports, Region> {
  const addresses = {} as Record<Region, number>;
  // The first page is the kernel's own.
  let end = PAGE_BYTES;
  for (const region in words) {
    addresses[region] = end;
    end += 64 * Math.ceil(words[region] / 16);
  }
  if (end > MAX_BYTES) {
    throw new FolkscopeError(
      "LIMIT_EXCEEDED",
      `${work} needs ${(end / 1e9).toFixed(1)} GB for this data set, and the limit is ${MAX_BYTES / 1e9} GB.`,
    );
  }
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
  exports.memory.grow(Math.ceil(end / PAGE_BYTES));
  return { exports: exports as Exports, buffer: exports.memory.buffer, addresses };
}
