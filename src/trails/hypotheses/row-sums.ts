import type { StateSpace } from "../state-space.ts";
import { basicsOf, everyState, narrowestFactor, type Basic, type Belief } from "./belief.ts";
import { groupSums } from "./group-sums.ts";
import { nonlinearSums } from "./nonlinear-sums.ts";
import {
  formOf,
  isLinearInSimilarity,
  polynomialOf,
  similarityFactor,
  type Monomial,
  type Polynomial,
} from "./polynomial.ts";

/** A difference below this share of its terms has lost too many digits, and might really be 0. */
const CANCELLATION = 1e-5;

/**
 * Exact row sums of any belief without visiting m² cells.
 *
 * Three conditions split a row into at most eight regions: same owner, same category, linked to.
 * Within a region the belief is a polynomial in tfidf and indegree, which `groupSums` adds up in
 * closed form; `nonlinearSums` adds up a squared or negated tfidf, but only over whole rows. Only
 * the exceptions are visited: the cells where a sparse basic is above 0, and, if neither of the two
 * serves, those that share a tag. A row with few targets is simply added up.
 */
export class RowSums {
  private readonly space: StateSpace;
  private readonly belief: Belief;
  private readonly sparse: Basic[];
  /** One basic or none. */
  private readonly similarity: Basic[];
  private readonly conditions: Basic[];
  /** The conditions that hold in each region. A region's index has one bit for each. */
  private readonly regions: Basic[][];
  private readonly closedForms = new Map<number, Float64Array>();
  private readonly sums: Float64Array;
  private allStates?: Int32Array;

  constructor(space: StateSpace, belief: Belief) {
    const withShape = (...shapes: Basic["shape"][]): Basic[] =>
      basicsOf(belief).filter(({ shape }) => shapes.includes(shape));
    this.space = space;
    this.belief = belief;
    this.sparse = withShape("sparse");
    this.similarity = withShape("similarity");
    this.conditions = withShape("owner", "category", "indegree");
    this.regions = Array.from({ length: 1 << this.conditions.length }, (_, region) =>
      this.conditions.filter((_condition, bit) => region & (1 << bit)),
    );
    this.sums = new Float64Array(space.size).fill(-1);
  }

  of(source: number): number {
    if (this.sums[source] < 0) this.sums[source] = this.inClosedForm(source) ?? this.added(source);
    return this.sums[source];
  }

  private added(source: number): number {
    const { at } = this.belief;
    const narrowest = narrowestFactor(this.belief, source);
    const targets = narrowest?.targets(source) ?? (this.allStates ??= everyState(this.space));
    let sum = 0;
    for (let index = 0; index < targets.length; index++) sum += at(source, targets[index]);
    return sum;
  }

  /** Undefined where adding the row up is faster or more precise. */
  private inClosedForm(source: number): number | undefined {
    const narrowest = narrowestFactor(this.belief, source);
    const reach = narrowest?.reach(source) ?? this.space.size;
    const areTooMany = (exceptions: Basic[]): boolean =>
      exceptions.reduce((cells, basic) => cells + basic.reach(source), 0) >= reach;
    const expand = (present: Basic[]): Polynomial =>
      polynomialOf(this.belief, source, present, this.space.size);

    let exceptions = this.sparse;
    if (areTooMany(exceptions)) return undefined;
    let polynomials = this.regions.map((region) => expand([...region, ...this.similarity]));
    if (!polynomials.every((terms) => terms.every((term) => this.hasClosedForm(term)))) {
      exceptions = [...this.sparse, ...this.similarity];
      if (narrowest && areTooMany(exceptions)) return undefined;
      polynomials = this.regions.map(expand);
    }

    let [sum, magnitude] = [this.corrections(source, exceptions, polynomials), 0];
    polynomials.forEach((polynomial, region) => {
      for (const monomial of polynomial) {
        sum += monomial.coefficient * this.overRegion(source, region, monomial);
        magnitude += monomial.coefficient * this.whereAllHold(region, monomial)[source];
      }
    });
    return sum >= CANCELLATION * magnitude ? sum : undefined;
  }

  private hasClosedForm(monomial: Monomial): boolean {
    const isNonlinearSum = this.conditions.length === 0 && monomial.similarityPower <= 2;
    return isNonlinearSum || isLinearInSimilarity(monomial);
  }

  /** Inclusion and exclusion, from "at least these conditions hold" to "exactly these". */
  private overRegion(source: number, region: number, monomial: Monomial): number {
    let sum = 0;
    for (let stricter = region; stricter < this.regions.length; stricter++) {
      if ((stricter & region) !== region) continue;
      const sign = this.regions[stricter ^ region].length % 2 === 0 ? 1 : -1;
      sum += sign * this.whereAllHold(stricter, monomial)[source];
    }
    return sum;
  }

  private whereAllHold(region: number, monomial: Monomial): Float64Array {
    const key = formOf(monomial) * this.regions.length + region;
    let sums = this.closedForms.get(key);
    if (!sums) {
      sums = isLinearInSimilarity(monomial)
        ? groupSums(this.space, this.regions[region], monomial)
        : nonlinearSums(this.space.vectors, monomial);
      this.closedForms.set(key, sums);
    }
    return sums;
  }

  /** By how much the exceptions' cells exceed what their regions' polynomials counted for them. */
  private corrections(source: number, exceptions: Basic[], polynomials: Polynomial[]): number {
    let sum = 0;
    exceptions.forEach((exception, index) => {
      const targets = exception.targets(source);
      for (let next = 0; next < targets.length; next++) {
        const target = targets[next];
        let first = 0;
        while (first <= index && exceptions[first].at(source, target) === 0) first++;
        if (first !== index) continue;
        sum += this.belief.at(source, target) - this.counted(source, target, polynomials);
      }
    });
    return sum;
  }

  private counted(source: number, target: number, polynomials: Polynomial[]): number {
    let region = 0;
    for (let bit = 0; bit < this.conditions.length; bit++) {
      if (this.conditions[bit].at(source, target) > 0) region |= 1 << bit;
    }
    const polynomial = polynomials[region];
    let sum = 0;
    for (let index = 0; index < polynomial.length; index++) {
      const { coefficient, among, indegreePower } = polynomial[index];
      let term = coefficient;
      if (among !== "all")
        term *= similarityFactor(polynomial[index], this.similarity[0].at(source, target));
      for (let power = 0; power < indegreePower; power++)
        term *= this.space.states.indegree[target];
      sum += term;
    }
    return sum;
  }
}
