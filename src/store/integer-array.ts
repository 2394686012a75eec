/** An array literal, several times quicker to build and parse than the driver's quoted one. */
export function integerArray(values: readonly number[] | Int32Array): string {
  return `{${values.join().replaceAll("NaN", "NULL")}}`;
}
