/** The first index from `start` on that is not `isBefore`, or `end`. Those that are must all come first. */
export function bisect(start: number, end: number, isBefore: (index: number) => boolean): number {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (isBefore(middle)) start = middle + 1;
    else end = middle;
  }
  return start;
}
