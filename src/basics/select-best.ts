/** The candidates are the first `size` of `ids`. `values` holds their scores, indexed by id. */
export interface ScoredIds {
  readonly ids: Int32Array;
  readonly size: number;
  readonly values: Float64Array;
  /** Only higher scores count. */
  readonly floor: number;
  /** Negative if the first of two ids with equal scores ranks before the second. */
  readonly compareTied: (id: number, other: number) => number;
  readonly isAllowed?: (id: number) => boolean;
}

/** Keeping a list in order by insertion is fastest up to about this length. */
const MAX_INSERTED = 512;

/** Fills `best` with the ids that score highest, best first, and returns how many it found. */
export function selectBest(scored: ScoredIds, best: Int32Array): number {
  const { ids, size, values, floor, isAllowed } = scored;
  if (best.length > MAX_INSERTED) return sortBest(scored, best);
  const last = best.length - 1;
  let count = 0;
  let threshold = last < 0 ? Infinity : floor;
  for (let index = 0; index < size; index++) {
    const id = ids[index];
    if (!(values[id] > threshold) || (isAllowed && !isAllowed(id))) continue;
    if (count > last && compare(scored, id, best[last]) > 0) continue;
    let rank = count > last ? last : count++;
    for (; rank > 0 && compare(scored, id, best[rank - 1]) < 0; rank--) best[rank] = best[rank - 1];
    best[rank] = id;
    if (count > last) threshold = Math.max(floor, belowAnyTie(values[best[last]]));
  }
  return count;
}

/** For long lists: whenever twice as many ids as are wanted have gathered, it drops the worse half. */
function sortBest(scored: ScoredIds, best: Int32Array): number {
  const { ids, size, values, floor, isAllowed = () => true } = scored;
  const running = new Int32Array(Math.min(size, 2 * best.length));
  let count = 0;
  let last: number | undefined;
  const keepBest = (): void => {
    running.subarray(0, count).sort((id, other) => compare(scored, id, other));
    count = Math.min(count, best.length);
    last = running[count - 1];
  };
  for (let index = 0; index < size; index++) {
    const id = ids[index];
    if (!(values[id] > floor) || (last !== undefined && compare(scored, id, last) > 0)) continue;
    if (!isAllowed(id)) continue;
    if (count === running.length) keepBest();
    running[count++] = id;
  }
  keepBest();
  best.set(running.subarray(0, count));
  return count;
}

function compare({ values, compareTied }: ScoredIds, id: number, other: number): number {
  return compareScores(values[other], values[id]) || compareTied(id, other);
}

/** Scores equal to 12 significant digits tie, so that the order of a sum cannot decide a rank. */
function compareScores(left: number, right: number): number {
  if (left === right || left < belowAnyTie(right) || right < belowAnyTie(left)) return left - right;
  return Number(left.toPrecision(12)) - Number(right.toPrecision(12));
}

/** A score a little below `score`, which is too low to tie with it. */
export function belowAnyTie(score: number): number {
  return score - 2e-11 * Math.abs(score) - Number.MIN_VALUE;
}
