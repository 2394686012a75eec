import type { Rows } from "../../basics/rows.ts";
import type { Candidates, Column } from "./candidates.ts";

type ValueOf<Voter> = (voter: Voter, index: number) => number;

/** Some posts, seen as voters: each votes for those of the candidates that it has. */
export class Votes<Voter extends { readonly post: number }> {
  readonly voters: readonly Voter[];
  private readonly candidates: Candidates;
  /** By vote: who cast it, and for which candidate. */
  private readonly from: number[] = [];
  private readonly to: number[] = [];
  private readonly weights: Float64Array;

  constructor(candidates: Candidates, { offsets, values: tags }: Rows, voters: readonly Voter[]) {
    this.voters = voters;
    this.candidates = candidates;
    this.weights = new Float64Array(voters.length);
    voters.forEach(({ post }, voter) => {
      for (let entry = offsets[post]; entry < offsets[post + 1]; entry++) {
        const candidate = candidates.indexOf(tags[entry]);
        if (candidate < 0) continue;
        this.from.push(voter);
        this.to.push(candidate);
      }
    });
  }

  /** By candidate: the summed weight of its voters. */
  sum(weightOf: ValueOf<Voter>): Column {
    return this.tally(this.weigh(weightOf), 1);
  }

  /** By candidate: its voters' part of the weight of all voters, and of `abstaining` more. */
  share(weightOf: ValueOf<Voter>, abstaining: number = 0): Column {
    const weights = this.weigh(weightOf);
    let total = abstaining;
    for (let voter = 0; voter < this.voters.length; voter++) total += weights[voter];
    return this.tally(weights, total && 1 / total);
  }

  /** By candidate: the largest value among its voters, or −1 if it has none. */
  max(valueOf: ValueOf<Voter>): Column {
    const { from, to } = this;
    const values = this.weigh(valueOf);
    const largest = this.candidates.column(-1);
    for (let vote = 0; vote < from.length; vote++) {
      if (values[from[vote]] > largest[to[vote]]) largest[to[vote]] = values[from[vote]];
    }
    return largest;
  }

  /** By candidate: how many voters in a row have it, from the first on. */
  run(): Column {
    const { from, to } = this;
    const lengths = this.candidates.column(0);
    for (let vote = 0; vote < from.length; vote++) {
      if (lengths[to[vote]] === from[vote]) lengths[to[vote]]++;
    }
    return lengths;
  }

  private weigh(weightOf: ValueOf<Voter>): Float64Array {
    const { weights } = this;
    for (let index = 0; index < weights.length; index++)
      weights[index] = weightOf(this.voters[index], index);
    return weights;
  }

  private tally(weights: Float64Array, factor: number): Column {
    const { from, to } = this;
    const sums = this.candidates.column(0);
    for (let vote = 0; vote < from.length; vote++) sums[to[vote]] += factor * weights[from[vote]];
    return sums;
  }
}
