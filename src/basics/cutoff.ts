import { belowAnyTie } from "./select-best.ts";

/** Beyond this depth, keeping the best scores in order costs more than skipping others saves. */
const MAX_DEPTH = 512;

/** Lets a scan over many scores skip those that cannot be among the best `depth`. */
export class Cutoff {
  /** A score of this or less is out of the running. */
  value: number = -Infinity;
  /** Lowest first. */
  private readonly best: Float64Array;

  constructor(depth: number) {
    this.best = new Float64Array(depth <= MAX_DEPTH ? depth : 0).fill(-Infinity);
  }

  admit(score: number): void {
    const { best } = this;
    if (!(score > best[0])) return;
    let rank = 0;
    for (; rank + 1 < best.length && best[rank + 1] < score; rank++) best[rank] = best[rank + 1];
    best[rank] = score;
    this.value = belowAnyTie(best[0]);
  }
}
