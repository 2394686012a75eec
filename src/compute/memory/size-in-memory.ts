/** Roughly the bytes that plain data holds on to. A buffer with several views counts once. */
export function sizeInMemory(value: unknown, seen: Set<object> = new Set()): number {
  if (typeof value === "string") return 16 + 2 * value.length;
  if (typeof value !== "object" || value === null || seen.has(value)) return 8;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return sizeInMemory(value.buffer, seen);
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) return value.byteLength;
  const parts: unknown[] =
    value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return parts.reduce((size: number, part) => size + sizeInMemory(part, seen), 32);
}
