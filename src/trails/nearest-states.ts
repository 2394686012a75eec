import { groupPositions, rowLength } from "../basics/rows.ts";
import { DotProducts, SpreadVector } from "./cosines.ts";
import type { PageVectors, Vector } from "./page-vectors.ts";

/** Below this many steps through the inverted index, looking for a shortcut does not pay. */
const SMALL_SCAN = 20_000;

/** Tags are sorted into this many levels of cost per weight. */
const LEVELS = 64;

/** Up to this length, a list of the best is kept in order by insertion. */
const SHORT_LIST = 200;

/** An exact search for the states whose vectors have the greatest cosines with a given one. */
export class NearestStates {
  private readonly vectors: PageVectors;
  private readonly query: SpreadVector;
  private readonly partial: DotProducts;

  constructor(vectors: PageVectors) {
    this.vectors = vectors;
    this.query = new SpreadVector(vectors.idf.length);
    this.partial = new DotProducts(vectors);
  }

  /** The nearest `count` and any others within `margin` of the last of them, in no set order. */
  find(vector: Vector, count: number, margin: number): { state: number; cosine: number }[] {
    const candidates = this.candidates(vector, count);
    const cosines = this.partial.byState;
    const cut = nthGreatest(candidates, cosines, count) - margin;
    const nearest = [];
    for (const state of candidates) {
      if (cosines[state] >= cut) nearest.push({ state, cosine: cosines[state] });
    }
    return nearest;
  }

  /**
   * States that include the `count` most similar, with their cosines left in `partial`.
   *
   * Tags are added in descending order of weight per cost. By Cauchy–Schwarz, the tags not yet added can
   * give a state no more than their length, `rest`. Once that is less than the `count`-th cosine so
   * far, only states within `rest` of it are in the running, and those are finished one by one.
   */
  private candidates(vector: Vector, count: number): Int32Array {
    const { partial } = this;
    const { tags, weights } = vector;
    let [total, restSquared] = [0, 0];
    // Whole powers of two order the tags well enough, and need no comparison sort.
    const levels = new Int32Array(tags.length);
    for (let entry = 0; entry < tags.length; entry++) {
      const [cost, square] = [partial.costOf(tags[entry]), weights[entry] ** 2];
      if (cost === 0) continue;
      total += cost;
      restSquared += square;
      levels[entry] = Math.min(LEVELS - 1, Math.log2(cost / square));
    }

    partial.clear();
    let [spent, nextCheck] = [0, SMALL_SCAN];
    for (const entry of total > SMALL_SCAN ? groupPositions(levels, LEVELS).values : tags.keys()) {
      const cost = partial.costOf(tags[entry]);
      if (cost === 0) continue;
      if (spent + cost > nextCheck && spent > 0) {
        const budget = Math.min(2 * (spent + cost), total - spent);
        const finished = this.finish(vector, count, Math.sqrt(restSquared + 1e-12), budget);
        if (finished) return finished;
        nextCheck = 2 * (spent + cost);
      }
      partial.add(tags[entry], weights[entry]);
      restSquared -= weights[entry] ** 2;
      spent += cost;
    }
    return partial.reached;
  }

  private finish(
    vector: Vector,
    count: number,
    rest: number,
    budget: number,
  ): Int32Array | undefined {
    const { reached, byState: scores } = this.partial;
    const floor = nthGreatest(reached, scores, count) - rest;
    if (floor <= 0) return undefined;
    const { byState } = this.vectors;
    const running: number[] = [];
    for (let index = 0, steps = 0; index < reached.length; index++) {
      if (scores[reached[index]] < floor) continue;
      steps += rowLength(byState, reached[index]);
      if (steps > budget) return undefined;
      running.push(reached[index]);
    }
    this.query.hold(vector);
    for (const state of running) scores[state] = this.query.dot(byState, state);
    return Int32Array.from(running);
  }
}

/** The n-th greatest score of these states, or 0 if there are fewer. */
function nthGreatest(states: Int32Array, scores: Float64Array, n: number): number {
  if (states.length < n) return 0;
  if (n > SHORT_LIST)
    return Float64Array.from(states, (state) => scores[state]).sort()[states.length - n];
  const greatest = new Float64Array(n);
  for (let index = 0; index < states.length; index++) {
    const score = scores[states[index]];
    if (score <= greatest[n - 1]) continue;
    let place = n - 1;
    for (; place > 0 && greatest[place - 1] < score; place--) greatest[place] = greatest[place - 1];
    greatest[place] = score;
  }
  return greatest[n - 1];
}
