import { Cutoff } from "../../basics/cutoff.ts";
import { memoized } from "../../basics/memoized.ts";
import { idsByNumber } from "../../basics/order-of-appearance.ts";
import type { FolksonomyCounts } from "../../folksonomy/counts.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { defineAlgorithm, type Algorithm, type Scorer, type TagRequest } from "../algorithm.ts";
import type { ScorePart } from "../score-part.ts";
import type { TagScores } from "../tag-scores.ts";
import { FULL_ITERATIONS, LANES, PageRank, type Preference } from "./page-rank.ts";

const settings = {
  iterations: { title: "Iterations", default: 4, min: 1, max: 100, isInteger: true },
};

/** Adapted PageRank (Hotho et al. 2006), with a preference for the user and the resource. */
export const APR: Algorithm = defineAlgorithm({
  name: "APR",
  settings,
  scorer: (folksonomy, { iterations }) =>
    new GraphScorer(folksonomy, iterations, baselineOf(folksonomy)),
  scorerBytes,
});

/** APR minus APR with no preference. */
export const FOLKRANK: Algorithm = defineAlgorithm({
  name: "FOLKRANK",
  settings,
  scorer: (folksonomy, { iterations }) => new GraphScorer(folksonomy, iterations),
  scorerBytes,
});

function scorerBytes(counts: FolksonomyCounts): number {
  return PageRank.bytesFor(counts) + 4 * LANES * counts.tags;
}

/** A small graph gets further iterations, for as long as they visit no more assignments than this. */
const CHEAP_ASSIGNMENTS = 1_500_000;

/** Single precision leaves about this many, and rounding to them lets equal scores tie. */
const DIGITS = 6;

const graphOf = memoized((folksonomy: Folksonomy) => {
  const pageRank = new PageRank(folksonomy);
  const { start, end, numberOf } = pageRank.nodes.tag;
  return { pageRank, tagOf: idsByNumber(numberOf, end - start) };
});

/** APR with no preference: a third of p is spread over each kind of node. */
const baselineOf = memoized((folksonomy: Folksonomy) => {
  const { pageRank, tagOf } = graphOf(folksonomy);
  const third = { spread: 1 / 3 };
  const weights = new Float32Array(tagOf.length);
  pageRank.solve([{ user: third, resource: third, tag: third }], FULL_ITERATIONS, [weights]);
  return weights;
});

/** w is linear in p, so FolkRank is w of the difference between two preferences, in one solution. */
class GraphScorer implements Scorer {
  private readonly pageRank: PageRank;
  private readonly tagOf: Int32Array;
  private readonly iterations: number;
  private readonly baseline: Float32Array | undefined;
  /** The requests that are still to come, the next one last. */
  private expected: TagRequest[] = [];
  private solved: readonly TagRequest[] = [];
  /** For each of those: FolkRank by a tag's number. */
  private readonly lanes: Float32Array[] = [];
  private userSide: Float32Array | undefined;

  constructor(folksonomy: Folksonomy, iterations: number, baseline?: Float32Array) {
    ({ pageRank: this.pageRank, tagOf: this.tagOf } = graphOf(folksonomy));
    const cheap = Math.floor(CHEAP_ASSIGNMENTS / folksonomy.posts.tags.values.length);
    this.iterations = Math.max(iterations, Math.min(cheap, FULL_ITERATIONS));
    this.baseline = baseline;
  }

  expect(requests: readonly TagRequest[]): void {
    this.expected = requests.toReversed();
  }

  score(request: TagRequest, scores: TagScores, depth: number): void {
    const { baseline, tagOf } = this;
    const folkRank = this.folkRankOf(request);
    this.userSide = undefined;
    const cutoff = new Cutoff(depth);
    let least = 0;
    for (let number = 0; number < tagOf.length; number++) {
      const weight = baseline ? folkRank[number] + baseline[number] : folkRank[number];
      if (weight <= least) continue;
      const score = Number(weight.toPrecision(DIGITS));
      scores.add(tagOf[number], score);
      cutoff.admit(score);
      least = Math.max(0, cutoff.value * (1 - 10 ** (1 - DIGITS)));
    }
  }

  explain(request: TagRequest, tag: number): ScorePart[] {
    const number = this.pageRank.nodes.tag.numberOf[tag];
    if (!this.userSide) {
      this.userSide = new Float32Array(this.tagOf.length);
      const { user } = this.differenceOf(request);
      this.pageRank.solve([{ user }], this.iterations, [this.userSide]);
    }
    return [
      { source: "USER", value: this.userSide[number] },
      { source: "RESOURCE", value: this.folkRankOf(request)[number] - this.userSide[number] },
      { source: "POPULARITY", value: this.baseline?.[number] ?? 0 },
    ];
  }

  private folkRankOf(request: TagRequest): Float32Array {
    if (!this.solved.includes(request)) {
      const isExpected = this.expected.at(-1) === request;
      this.solved = isExpected ? this.expected.splice(-LANES) : [request];
      while (this.lanes.length < this.solved.length)
        this.lanes.push(new Float32Array(this.tagOf.length));
      const preferences = this.solved.map((request) => this.differenceOf(request));
      this.pageRank.solve(preferences, this.iterations, this.lanes);
    }
    return this.lanes[this.solved.indexOf(request)];
  }

  /** Adding |U| to u moves half of the users' third of p to u. The same goes for r. */
  private differenceOf(request: TagRequest): Preference {
    const side = (kind: "user" | "resource"): Preference["user"] =>
      this.pageRank.nodes[kind].numberOf[request[kind]] >= 0
        ? { spread: -1 / 6, id: request[kind], own: 1 / 6 }
        : undefined;
    return { user: side("user"), resource: side("resource") };
  }
}
