/** Gives a zeroed array of some length. */
export type Allocate<T> = (length: number) => T;

/** An allocator that reuses its memory, so an array is valid only until the next call. */
export function reusable<T extends Int32Array | Float64Array>(
  type: new (length: number) => T,
): Allocate<T> {
  let room = new type(0);
  return (length) => {
    if (length > room.length) room = new type(2 * length);
    return room.fill(0, 0, length).subarray(0, length) as T;
  };
}
