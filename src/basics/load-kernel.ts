import { FolkscopeError } from "./errors.ts";

/** TypeScript declares this global only together with those of browsers. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { readonly buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { readonly exports: object };
};

export interface Kernel<Exports, Region extends string> {
  readonly exports: Exports;
  readonly buffer: ArrayBuffer;
  /** Where each region starts in `buffer`, on a cache line of its own. */
  readonly addresses: Readonly<Record<Region, number>>;
}

const PAGE_BYTES = 2 ** 16;
const MAX_BYTES = 4e9;

/** What a kernel is loaded for, and what users can change if its memory does not fit. */
export interface KernelWork {
  readonly name: string;
  readonly settingToLower?: string;
}

/** The bytes that a kernel needs: its regions, in 4-byte words, and one page for its own data. */
export function kernelBytes(words: Readonly<Record<string, number>>): number {
  return Object.values(words).reduce((bytes, count) => bytes + regionBytes(count), PAGE_BYTES);
}

/** Loads a SIMD kernel, with its regions of memory set to zero. */
export function loadKernel<Exports, Region extends string>(
  wasm: Uint8Array,
  words: Readonly<Record<Region, number>>,
  work: KernelWork,
): Kernel<Exports, Region> {
  requireRoom(kernelBytes(words), work);
  const addresses = {} as Record<Region, number>;
  let end = PAGE_BYTES;
  for (const region in words) {
    addresses[region] = end;
    end += regionBytes(words[region]);
  }
  // Growing a memory detaches its buffer, after which V8 checks every typed array in the thread for that.
  const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE_BYTES) });
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm), { env: { memory } });
  return { exports: exports as Exports, buffer: memory.buffer, addresses };
}

function regionBytes(words: number): number {
  return 64 * Math.ceil(words / 16);
}

function requireRoom(bytes: number, { name, settingToLower }: KernelWork): void {
  if (bytes <= MAX_BYTES) return;
  const remedy = settingToLower ? `Lower the setting "${settingToLower}", or use` : "Use";
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `${name} needs ${Math.ceil(bytes / 1e8) / 10} GB for this data set, and WebAssembly holds ` +
      `${MAX_BYTES / 1e9} GB. ${remedy} a sample of the users or a p-core.`,
  );
}
