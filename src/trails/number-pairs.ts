import { groupPositions } from "../basics/rows.ts";
import { shared, sharedCopy } from "../basics/shared-arrays.ts";
import { NONE } from "./pages.ts";

export interface NumberedPairs {
  /** For each position: the number of its pair. */
  readonly pair: Int32Array;
  /** Indexed by pair. */
  readonly source: Int32Array;
  readonly target: Int32Array;
}

/** Numbers the distinct pairs of two columns 0, 1, 2 …, source by source. */
export function numberPairs(
  sources: Int32Array,
  sourceCount: number,
  targets: Int32Array,
  targetCount: number,
): NumberedPairs {
  const pair = shared(Int32Array, sources.length);
  const [source, target] = [new Int32Array(sources.length), new Int32Array(sources.length)];
  const latestPairTo = new Int32Array(targetCount).fill(NONE);
  const { offsets, values: positions } = groupPositions(sources, sourceCount);
  let pairs = 0;
  for (let from = 0, next = 0; from < sourceCount; from++) {
    for (const firstPair = pairs, end = offsets[from + 1]; next < end; next++) {
      const to = targets[positions[next]];
      if (latestPairTo[to] < firstPair) {
        source[pairs] = from;
        target[pairs] = to;
        latestPairTo[to] = pairs++;
      }
      pair[positions[next]] = latestPairTo[to];
    }
  }
  return {
    pair,
    source: sharedCopy(Int32Array, source.subarray(0, pairs)),
    target: sharedCopy(Int32Array, target.subarray(0, pairs)),
  };
}
