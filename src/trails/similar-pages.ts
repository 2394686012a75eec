import { groupPositions, rowLength } from "../basics/rows.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { DotProducts, SpreadVector } from "./cosines.ts";
import { vectorOfPage, type PageVectors, type Vector } from "./page-vectors.ts";
import { findPage, pageAt, PageNames, type Page } from "./pages.ts";

export interface SimilarPage {
  readonly page: Page;
  readonly similarity: number;
}

export interface SharedTag {
  readonly tag: number;
  /** The product of its weights in the two vectors. */
  readonly contribution: number;
}

/** Cosines are rounded to this, so that the order of a sum cannot decide a tie or exceed 1. */
const PRECISION = 1e12;

/** Below this many steps through the inverted index, looking for a shortcut does not pay. */
const SMALL_SCAN = 20_000;

/** Tags are sorted into this many levels of cost per weight. */
const LEVELS = 64;

/** Up to this length, a list of the best is kept in order by insertion. */
const SHORT_LIST = 200;

/** TF-IDF cosines between any pages, and the states most similar to a page. */
export class PageSimilarity {
  private readonly folksonomy: Folksonomy;
  private readonly vectors: PageVectors;
  private readonly query: SpreadVector;
  private readonly partial: DotProducts;

  constructor(folksonomy: Folksonomy, vectors: PageVectors) {
    this.folksonomy = folksonomy;
    this.vectors = vectors;
    this.query = new SpreadVector(vectors.idf.length);
    this.partial = new DotProducts(vectors);
  }

  between(page: Page, other: Page): number {
    return rounded(
      this.products(page, other).reduce((sum, { contribution }) => sum + contribution, 0),
    );
  }

  /** The terms of the cosine, the greatest first. */
  sharedTags(page: Page, other: Page): SharedTag[] {
    return this.products(page, other).sort(
      (left, right) =>
        right.contribution - left.contribution || this.folksonomy.tags.compare(left.tag, right.tag),
    );
  }

  /** Exactly the `count` most similar other states, among those that are similar at all. */
  mostSimilar(page: Page, count: number): SimilarPage[] {
    const { pages } = this.vectors;
    const vector = vectorOfPage(this.folksonomy, this.vectors, page);
    const self = findPage(pages, page);
    const names = new PageNames(this.folksonomy, pages);
    const candidates = this.candidates(vector, count + 1);
    const cut = nthGreatest(candidates, this.partial.byState, count + 1) - 1 / PRECISION;
    const best: SimilarPage[] = [];
    for (const state of candidates) {
      const similarity = this.partial.byState[state];
      if (similarity < cut || state === self) continue;
      best.push({ page: pageAt(pages, state), similarity: rounded(similarity) });
    }
    return best
      .sort(
        (left, right) => right.similarity - left.similarity || names.compare(left.page, right.page),
      )
      .slice(0, count);
  }

  private products(page: Page, other: Page): SharedTag[] {
    const { byTag } = this.query.hold(vectorOfPage(this.folksonomy, this.vectors, page));
    const { tags, weights } = vectorOfPage(this.folksonomy, this.vectors, other);
    const shared: SharedTag[] = [];
    tags.forEach((tag, entry) => {
      if (byTag[tag] > 0) shared.push({ tag, contribution: byTag[tag] * weights[entry] });
    });
    return shared;
  }

  /**
   * States that include the `count` most similar, with their cosines left in `partial`.
   *
   * Tags are added in order of weight for their cost. By Cauchy–Schwarz, the tags not yet added can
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

function rounded(cosine: number): number {
  return Math.round(cosine * PRECISION) / PRECISION;
}
