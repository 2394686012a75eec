import type { StateSpace } from "../state-space.ts";
import { basicsOf, everyState, narrowestFactor, type BasicBelief, type Belief } from "./belief.ts";
import { classSums } from "./class-sums.ts";
import { nonlinearSums } from "./nonlinear-sums.ts";
import { formOf, isLinearInSimilarity, polynomialOf, similarityFactor } from "./polynomial.ts";
import type { Monomial, Polynomial } from "./polynomial.ts";

/** A difference below this share of its terms has lost too many digits, and might really be 0. */
const CANCELLATION = 1e-5;

/** Each condition doubles the regions. Any further ones are treated as exceptions. */
const MAX_CONDITIONS = 5;

/** A row as a polynomial in each region, which holds for all its cells but those of the exceptions. */
interface Formula {
  readonly polynomials: readonly Polynomial[];
  readonly exceptions: readonly BasicBelief[];
  /** The polynomials' sum over all targets is Σ coefficient · sums[source]. */
  terms?: readonly { readonly coefficient: number; readonly sums: Float64Array }[];
}

/**
 * Exact row sums of any belief without visiting m² cells.
 *
 * Conditions such as "same owner" or "has links to it" split a row into a few regions. Within a
 * region the belief is a polynomial in one similarity and the targets' weights, which `classSums`
 * adds up in closed form; `nonlinearSums` adds up a squared or negated similarity, but only over
 * whole rows. Only the exceptions are visited: the cells where any other basic is above 0, and, if
 * neither of the two serves, those that are similar at all. A row with few targets is simply added up.
 */
export class RowSums {
  private readonly space: StateSpace;
  private readonly belief: Belief;
  private readonly similarity: BasicBelief | undefined;
  private readonly conditions: BasicBelief[];
  /** The conditions that depend on the target alone. */
  private readonly weights: BasicBelief[];
  private readonly others: BasicBelief[];
  /** The conditions that hold in each region. A region's index has one bit for each. */
  private readonly regions: BasicBelief[][];
  private readonly closedForms = new Map<string, Float64Array>();
  private readonly sums: Float64Array;
  /** Only a mixture's formula differs from row to row. Any other is worked out once. */
  private readonly isSameInEveryRow: boolean;
  private latest?: { readonly formula: Formula | undefined };
  private allStates?: Int32Array;

  constructor(space: StateSpace, belief: Belief) {
    const basics = basicsOf(belief).filter(({ shape }) => shape.name !== "constant");
    this.space = space;
    this.belief = belief;
    this.similarity = basics.find(({ shape }) => shape.name === "similarity");
    this.conditions = basics
      .filter(({ shape }) => shape.name === "classes" || shape.name === "target")
      .slice(0, MAX_CONDITIONS);
    this.weights = this.conditions.filter(({ shape }) => shape.name === "target");
    this.others = basics.filter((one) => one !== this.similarity && !this.conditions.includes(one));
    this.regions = Array.from({ length: 1 << this.conditions.length }, (_, region) =>
      this.conditions.filter((_condition, bit) => region & (1 << bit)),
    );
    this.sums = new Float64Array(space.size).fill(-1);
    this.isSameInEveryRow = !hasMixture(belief);
  }

  of(source: number): number {
    if (this.sums[source] < 0) {
      const narrowest = narrowestFactor(this.belief, source);
      this.sums[source] = this.inClosedForm(source, narrowest) ?? this.added(source, narrowest);
    }
    return this.sums[source];
  }

  private added(source: number, narrowest: BasicBelief | undefined): number {
    const { at } = this.belief;
    const targets = narrowest?.targets(source) ?? (this.allStates ??= everyState(this.space));
    let sum = 0;
    for (let index = 0; index < targets.length; index++) sum += at(source, targets[index]);
    return sum;
  }

  /** Undefined where adding the row up is faster or more precise. */
  private inClosedForm(source: number, narrowest: BasicBelief | undefined): number | undefined {
    const reach = narrowest?.reach(source) ?? this.space.size;
    if (cellsOf(this.others, source) >= reach) return undefined;
    if (!this.isSameInEveryRow || !this.latest) this.latest = { formula: this.formulaOf(source) };
    const { formula } = this.latest;
    if (!formula || (narrowest && cellsOf(formula.exceptions, source) >= reach)) return undefined;

    let sum = this.corrections(source, formula);
    let magnitude = 0;
    for (const { coefficient, sums } of (formula.terms ??= this.termsOf(formula.polynomials))) {
      sum += coefficient * sums[source];
      magnitude += Math.abs(coefficient) * sums[source];
    }
    return sum >= CANCELLATION * magnitude ? sum : undefined;
  }

  private formulaOf(source: number): Formula | undefined {
    const { belief, weights, others, space } = this;
    const expand = (inEveryRegion: BasicBelief[]): Polynomial[] | undefined => {
      const polynomials = this.regions.map((conditions) => {
        const present = [...conditions, ...inEveryRegion];
        return polynomialOf(belief, source, { present, weights, stateCount: space.size });
      });
      const canBeSummed = (polynomial: Polynomial | undefined): polynomial is Polynomial =>
        polynomial?.every((monomial) => this.hasClosedForm(monomial)) ?? false;
      return polynomials.every(canBeSummed) ? polynomials : undefined;
    };
    const similarity = this.similarity ? [this.similarity] : [];
    const withSimilarity = expand(similarity);
    if (withSimilarity) return { polynomials: withSimilarity, exceptions: others };
    const without = expand([]);
    return without && { polynomials: without, exceptions: [...others, ...similarity] };
  }

  private hasClosedForm(monomial: Monomial): boolean {
    const isNonlinearSum =
      this.conditions.length === 0 && [0, 2].includes(monomial.similarityPower);
    return isNonlinearSum || isLinearInSimilarity(monomial);
  }

  /** Inclusion and exclusion, from "at least these conditions hold" to "exactly these". */
  private termsOf(polynomials: readonly Polynomial[]): NonNullable<Formula["terms"]> {
    const terms = [];
    for (const [region, polynomial] of polynomials.entries()) {
      for (let stricter = region; stricter < this.regions.length; stricter++) {
        if ((stricter & region) !== region) continue;
        const sign = this.regions[stricter ^ region].length % 2 === 0 ? 1 : -1;
        for (const monomial of polynomial) {
          const sums = this.whereAllHold(stricter, monomial);
          terms.push({ coefficient: sign * monomial.coefficient, sums });
        }
      }
    }
    return terms;
  }

  private whereAllHold(region: number, monomial: Monomial): Float64Array {
    const key = `${region} ${formOf(monomial)}`;
    let sums = this.closedForms.get(key);
    if (sums) return sums;
    const shape = monomial.among === "all" ? undefined : this.similarity?.shape;
    const vectors = shape?.name === "similarity" ? shape.vectors : undefined;
    if (vectors && !isLinearInSimilarity(monomial)) {
      sums = nonlinearSums(vectors, monomial);
    } else {
      const weights = new Float64Array(this.space.size).map((_, to) => this.weightOf(monomial, to));
      sums = classSums(this.regions[region], weights, vectors);
    }
    this.closedForms.set(key, sums);
    return sums;
  }

  private weightOf({ weightPowers }: Monomial, target: number): number {
    let product = 1;
    for (let index = 0; index < weightPowers.length; index++) {
      const [weight, power] = [this.weights[index].at(target, target), weightPowers[index]];
      if (power > 0) product *= power === 1 ? weight : weight ** power;
    }
    return product;
  }

  /** By how much the exceptions' cells exceed what their regions' polynomials counted for them. */
  private corrections(source: number, { exceptions, polynomials }: Formula): number {
    let sum = 0;
    for (let index = 0; index < exceptions.length; index++) {
      const targets = exceptions[index].targets(source);
      for (let next = 0; next < targets.length; next++) {
        const target = targets[next];
        let first = 0;
        while (first <= index && exceptions[first].at(source, target) === 0) first++;
        if (first !== index) continue;
        sum += this.belief.at(source, target) - this.counted(source, target, polynomials);
      }
    }
    return sum;
  }

  private counted(source: number, target: number, polynomials: readonly Polynomial[]): number {
    let region = 0;
    for (let bit = 0; bit < this.conditions.length; bit++) {
      if (this.conditions[bit].at(source, target) > 0) region |= 1 << bit;
    }
    let sum = 0;
    for (const monomial of polynomials[region]) {
      const term = monomial.coefficient * this.weightOf(monomial, target);
      if (monomial.among === "all") sum += term;
      else sum += term * similarityFactor(monomial, this.similarity!.at(source, target));
    }
    return sum;
  }
}

function cellsOf(basics: readonly BasicBelief[], source: number): number {
  let cells = 0;
  for (const basic of basics) cells += basic.reach(source);
  return cells;
}

function hasMixture(belief: Belief): boolean {
  if (belief.kind === "not") return hasMixture(belief.operand);
  if (belief.kind === "power") return hasMixture(belief.base);
  return belief.kind === "product" ? belief.factors.some(hasMixture) : belief.kind === "mixture";
}
