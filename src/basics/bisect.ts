/** Binary search for the first index from `start` on where `isBefore` turns false, or else `end`. */
export function bisect(start: number, end: number, isBefore: (index: number) => boolean): number {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (isBefore(middle)) start = middle + 1;
    else end = middle;
  }
  return start;
}
