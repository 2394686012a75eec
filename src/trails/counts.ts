import type { Trails } from "./trails.ts";

/** The cells of a count matrix that are above 0, ordered by source. */
export interface Counts {
  readonly link: Int32Array;
  readonly count: Int32Array;
  /** How many sources have each number of transitions. */
  readonly sourcesByTotal: ReadonlyMap<number, number>;
}

/** How many times a transition counts. Usually that is once or never. */
export type TransitionWeight = (transition: number) => number | boolean;

export function countTransitions({ links, transitions }: Trails, weigh?: TransitionWeight): Counts {
  const count = new Int32Array(links.values.length);
  for (let transition = 0; transition < transitions.link.length; transition++) {
    count[transitions.link[transition]] += weigh ? Number(weigh(transition)) : 1;
  }
  const link = new Int32Array(count.length);
  const sourcesByTotal = new Map<number, number>();
  let cells = 0;
  for (let next = 0; next < count.length;) {
    let total = 0;
    for (const end = links.offsets[links.source[next] + 1]; next < end; next++) {
      if (count[next] === 0) continue;
      total += count[next];
      link[cells] = next;
      count[cells++] = count[next];
    }
    if (total > 0) sourcesByTotal.set(total, (sourcesByTotal.get(total) ?? 0) + 1);
  }
  return { link: link.subarray(0, cells), count: count.subarray(0, cells), sourcesByTotal };
}
