import { ColumnBuilder } from "./column-builder.ts";

/** The indexes from 0 to count − 1 that pass the test, in ascending order. */
export function indexesWhere(count: number, passes: (index: number) => boolean): Int32Array {
  const indexes = new ColumnBuilder(Int32Array);
  for (let index = 0; index < count; index++) if (passes(index)) indexes.push(index);
  return indexes.toShared();
}
