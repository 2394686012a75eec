import type { Rows } from "../../basics/rows.ts";
import type { Candidates, Column } from "./candidates.ts";

/** Some posts, seen as voters: each votes for those of the candidates that it has. */
export class Votes {
  readonly voterCount: number;
  private readonly candidateCount: number;
  private readonly voters: number[] = [];
  private readonly choices: number[] = [];
  private readonly weights: Float64Array;

  constructor(candidates: Candidates, { offsets, values: tags }: Rows, posts: ArrayLike<number>) {
    this.voterCount = posts.length;
    this.candidateCount = candidates.tags.length;
    this.weights = new Float64Array(posts.length);
    for (let voter = 0; voter < posts.length; voter++) {
      for (let entry = offsets[posts[voter]]; entry < offsets[posts[voter] + 1]; entry++) {
        const candidate = candidates.indexOf(tags[entry]);
        if (candidate < 0) continue;
        this.voters.push(voter);
        this.choices.push(candidate);
      }
    }
  }

  /** By candidate: the summed weight of its voters. */
  sum(weightOf: (voter: number) => number): Column {
    const { voters, choices } = this;
    const weights = this.weigh(weightOf);
    const sums = this.column(0);
    for (let vote = 0; vote < voters.length; vote++) sums[choices[vote]] += weights[voters[vote]];
    return sums;
  }

  /** By candidate: its voters' part of the weight of all voters, and of `abstaining` more. */
  share(weightOf: (voter: number) => number, abstaining: number = 0): Column {
    const sums = this.sum(weightOf);
    let total = abstaining;
    for (let voter = 0; voter < this.voterCount; voter++) total += this.weights[voter];
    if (total > 0) for (let index = 0; index < sums.length; index++) sums[index] /= total;
    return sums;
  }

  /** By candidate: the largest value among its voters, or −1 if it has none. */
  max(valueOf: (voter: number) => number): Column {
    const { voters, choices } = this;
    const values = this.weigh(valueOf);
    const largest = this.column(-1);
    for (let vote = 0; vote < voters.length; vote++) {
      largest[choices[vote]] = Math.max(largest[choices[vote]], values[voters[vote]]);
    }
    return largest;
  }

  /** By candidate: how many voters in a row have it, from the first on. */
  run(): Column {
    const lengths = this.column(0);
    this.voters.forEach((voter, vote) => {
      if (lengths[this.choices[vote]] === voter) lengths[this.choices[vote]]++;
    });
    return lengths;
  }

  private weigh(weightOf: (voter: number) => number): Float64Array {
    for (let voter = 0; voter < this.voterCount; voter++) this.weights[voter] = weightOf(voter);
    return this.weights;
  }

  private column(value: number): Column {
    return new Float64Array(this.candidateCount).fill(value);
  }
}
