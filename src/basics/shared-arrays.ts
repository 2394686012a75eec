export type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

export interface ColumnType<T extends Column> {
  new (length: number): T;
  new (buffer: SharedArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** The first eight bytes of each buffer count the elements in use, so that `appended` is safe. */
const HEADER_BYTES = 8;

/** A zeroed array that worker threads read without a copy, with a little room to be appended to. */
export function shared<T extends Column>(type: ColumnType<T>, length: number): T {
  const capacity = length + (length >> 5) + 64;
  const buffer = new SharedArrayBuffer(HEADER_BYTES + capacity * type.BYTES_PER_ELEMENT);
  new Int32Array(buffer, 0, 1)[0] = length;
  return new type(buffer, HEADER_BYTES, length);
}

export function sharedCopy<T extends Column>(type: ColumnType<T>, values: ArrayLike<number>): T {
  const column = shared(type, values.length);
  column.set(values);
  return column;
}

/**
 * A column made by `shared`, followed by more values. The first caller to extend a column takes the
 * spare room behind it, which no reader of the shorter column can see; anyone else gets a copy.
 */
export function appended<T extends Column>(column: T, values: ArrayLike<number>): T {
  const type = column.constructor as ColumnType<T>;
  const buffer = column.buffer as SharedArrayBuffer;
  const length = column.length + values.length;
  const fits = HEADER_BYTES + length * column.BYTES_PER_ELEMENT <= buffer.byteLength;
  const used = new Int32Array(buffer, 0, 1);
  const inPlace = fits && Atomics.compareExchange(used, 0, column.length, length) === column.length;
  const longer = inPlace ? new type(buffer, HEADER_BYTES, length) : shared(type, length);
  if (!inPlace) longer.set(column);
  longer.set(values, column.length);
  return longer;
}
