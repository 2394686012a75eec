import type { Random } from "../basics/random.ts";
import { everyState, narrowestFactor } from "../trails/hypotheses/belief.ts";
import type { Belief, Hypothesis } from "../trails/hypotheses/belief.ts";
import type { StateSpace } from "../trails/state-space.ts";

/** Draws a transition's target exactly from φ(source, ·), rarely looking at a whole row. */
export class TargetSampler {
  private readonly allStates: Int32Array;
  private readonly random: Random;

  constructor(space: StateSpace, random: Random) {
    this.allStates = everyState(space);
    this.random = random;
  }

  draw({ belief, rowSum }: Hypothesis, source: number): number {
    const { random, allStates } = this;
    if (belief.kind === "mixture") {
      const { terms } = belief;
      return this.draw(terms[this.pick(terms.length, (term) => terms[term].weight, 1)], source);
    }
    if (rowSum(source) === 0) return random.below(allStates.length);
    const narrowest = narrowestFactor(belief, source);
    const isNarrow = narrowest && narrowest.reach(source) < allStates.length;
    const targets = isNarrow ? narrowest.targets(source) : allStates;
    // Rejection sampling, for as long as it is cheaper than going through the row.
    const ceiling = ceilingOf(belief, source, allStates.length);
    for (let attempt = 0; attempt < targets.length; attempt++) {
      const target = targets[random.below(targets.length)];
      if (random.next() * ceiling < belief.at(source, target)) return target;
    }
    const weightOf = (index: number): number => belief.at(source, targets[index]);
    return targets[this.pick(targets.length, weightOf, rowSum(source))];
  }

  private pick(count: number, weightOf: (index: number) => number, total: number): number {
    let picked = 0;
    for (let index = 0, left = this.random.next() * total; index < count && left >= 0; index++) {
      const weight = weightOf(index);
      if (weight > 0) picked = index;
      left -= weight;
    }
    return picked;
  }
}

/** No cell of the source's row is greater. */
function ceilingOf(belief: Belief, source: number, stateCount: number): number {
  const of = (part: Belief): number => ceilingOf(part, source, stateCount);
  switch (belief.kind) {
    case "basic":
      return belief.ceiling(source);
    case "not":
      return 1;
    case "power":
      return of(belief.base) ** belief.exponent;
    case "product":
      return belief.factors.reduce((product, factor) => product * of(factor), 1);
    case "mixture":
      return belief.terms.reduce((sum, { weight, belief: term, rowSum }) => {
        return sum + weight * (rowSum(source) === 0 ? 1 / stateCount : of(term) / rowSum(source));
      }, 0);
  }
}
