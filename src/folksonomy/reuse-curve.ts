import { bootstrapSums, percentileInterval, type Interval } from "../basics/resampling.ts";

/** The opportunities for reuse whose x lies in [from, 2 · from). */
export interface ReuseBin {
  readonly from: number;
  readonly mean: number;
  readonly opportunities: number;
  readonly reuses: number;
  readonly probability: number;
}

export interface CurveFit {
  readonly slope: number;
  readonly intercept: number;
  readonly rSquared: number;
}

export interface ReuseCurve {
  readonly bins: readonly ReuseBin[];
  /** Only the bins from this x on are fitted. */
  readonly fittedFrom: number;
  /** ln p against ln x. */
  readonly powerLaw: CurveFit | null;
  /** ln p against x. */
  readonly exponential: CurveFit | null;
}

export const BINS = 64;
const BOOTSTRAP_SAMPLES = 2_000;
/** Fewer bins give no fit, since a straight line fits any two points. */
const MIN_FITTED_BINS = 3;
/** A few stray times, decades away, would otherwise decide the exponential's fit. */
const MIN_SHARE_OF_REUSES = 0.001;

export function fittedBins({
  bins,
  fittedFrom,
}: Pick<ReuseCurve, "bins" | "fittedFrom">): ReuseBin[] {
  const resolved = bins.filter(({ from }) => from >= fittedFrom);
  const total = resolved.reduce((sum, { reuses }) => sum + reuses, 0);
  return resolved.filter(({ reuses }) => reuses > MIN_SHARE_OF_REUSES * total);
}

/** The bin of an x ≥ 1: ⌊log₂ x⌋, exactly. */
export function binOf(x: number): number {
  return x < 2 ** 32 ? 31 - Math.clz32(x) : 32 + binOf(x / 2 ** 32);
}

/**
 * Tallies opportunities and reuses in bins that double, as a power law calls for. Each belongs to one
 * of some independent groups, such as users, which the interval resamples.
 */
export class ReuseTally {
  private readonly groups: number;
  /** Each array holds the bins of the first group, then those of the second, and so on. */
  private readonly opportunities: Float64Array;
  private readonly sums: Float64Array;
  private readonly reuses: Float64Array;

  constructor(groups: number = 1) {
    this.groups = groups;
    this.opportunities = new Float64Array(groups * BINS);
    this.sums = new Float64Array(groups * BINS);
    this.reuses = new Float64Array(groups * BINS);
  }

  addOpportunities(bin: number, count: number, sumOfX: number, group: number = 0): void {
    this.opportunities[group * BINS + bin] += count;
    this.sums[group * BINS + bin] += sumOfX;
  }

  addReuse(x: number, group: number = 0): void {
    this.reuses[group * BINS + binOf(x)]++;
  }

  curve(fittedFrom: number = 1): ReuseCurve {
    const groups = this.groupsInUse();
    const bins = Array.from({ length: BINS }, (_, bin) =>
      binWith(
        bin,
        this.columnsOf(bin, groups).map((column) => column.reduce((sum, value) => sum + value, 0)),
      ),
    ).filter(({ opportunities }) => opportunities > 0);
    const fitted = fittedBins({ bins, fittedFrom });
    return {
      bins,
      fittedFrom,
      powerLaw: fitLine(fitted, Math.log),
      exponential: fitLine(fitted, (x) => x),
    };
  }

  /** A 95 % percentile bootstrap interval for the power law's slope, if most samples can be fitted. */
  slopeInterval(fittedFrom: number): Interval | null {
    const { bins, powerLaw } = this.curve(fittedFrom);
    const groups = this.groupsInUse();
    if (!powerLaw || groups.length < 2) return null;
    const fitted = fittedBins({ bins, fittedFrom }).map(({ from }) => binOf(from));
    const sums = bootstrapSums(
      fitted.flatMap((bin) => this.columnsOf(bin, groups)),
      BOOTSTRAP_SAMPLES,
      1,
    );
    const slopes = Array.from({ length: BOOTSTRAP_SAMPLES }, (_, sample) => {
      const resampled = fitted.map((bin, index) =>
        binWith(
          bin,
          sums.slice(3 * index, 3 * index + 3).map((column) => column[sample]),
        ),
      );
      return fitLine(resampled, Math.log)?.slope ?? [];
    }).flat();
    return slopes.length < 0.95 * BOOTSTRAP_SAMPLES
      ? null
      : percentileInterval(Float64Array.from(slopes), 0.95);
  }

  private groupsInUse(): number[] {
    return Array.from({ length: this.groups }, (_, group) => group).filter((group) =>
      this.opportunities.subarray(group * BINS, (group + 1) * BINS).some((count) => count > 0),
    );
  }

  /** One bin's opportunities, sum of x and reuses, each by group. */
  private columnsOf(bin: number, groups: readonly number[]): Float64Array[] {
    return [this.opportunities, this.sums, this.reuses].map((tally) =>
      Float64Array.from(groups, (group) => tally[group * BINS + bin]),
    );
  }
}

function binWith(bin: number, [opportunities, sumOfX, reuses]: readonly number[]): ReuseBin {
  return {
    from: 2 ** bin,
    mean: sumOfX / opportunities,
    opportunities,
    reuses,
    probability: reuses / opportunities,
  };
}

/** Least squares with each bin weighted by its reuses, since the variance of ln p is about 1 / reuses. */
function fitLine(bins: readonly ReuseBin[], scale: (x: number) => number): CurveFit | null {
  const points = bins
    .filter(({ reuses }) => reuses > 0)
    .map((bin) => ({ x: scale(bin.mean), y: Math.log(bin.probability), weight: bin.reuses }));
  if (points.length < MIN_FITTED_BINS) return null;
  const totalWeight = points.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (term: (point: { x: number; y: number }) => number): number =>
    points.reduce((sum, point) => sum + point.weight * term(point), 0) / totalWeight;
  const [meanX, meanY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const varianceX = mean(({ x }) => (x - meanX) ** 2);
  const varianceY = mean(({ y }) => (y - meanY) ** 2);
  const slope = mean(({ x, y }) => (x - meanX) * (y - meanY)) / varianceX;
  const isFlat = points.every(({ y }) => y === points[0].y);
  const rSquared = isFlat ? 1 : (slope ** 2 * varianceX) / varianceY;
  return { slope, intercept: meanY - slope * meanX, rSquared };
}
