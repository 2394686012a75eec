/** Gives a zeroed array of some length. */
export type Allocate<T> = (length: number) => T;

/** Arrays that all use the same memory, so each holds only until the next is asked for. */
export function reusable<T extends Int32Array | Float64Array>(
  type: new (length: number) => T,
): Allocate<T> {
  let room = new type(0);
  return (length) => {
    if (length > room.length) room = new type(2 * length);
    return room.fill(0, 0, length).subarray(0, length) as T;
  };
}
