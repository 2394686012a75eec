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
  /** ln p against ln x. */
  readonly powerLaw: CurveFit | null;
  /** ln p against x. */
  readonly exponential: CurveFit | null;
}

const BINS = 64;
/** A line fits any two points. */
const MIN_FITTED_BINS = 3;

/** The bin of an x ≥ 1: ⌊log₂ x⌋, exactly. */
export function binOf(x: number): number {
  return x < 2 ** 32 ? 31 - Math.clz32(x) : 32 + binOf(x / 2 ** 32);
}

/** Tallies opportunities and reuses in bins that double, as a power law calls for. */
export class ReuseTally {
  private readonly opportunities = new Float64Array(BINS);
  private readonly sums = new Float64Array(BINS);
  private readonly reuses = new Float64Array(BINS);

  addOpportunities(bin: number, count: number, sumOfX: number): void {
    this.opportunities[bin] += count;
    this.sums[bin] += sumOfX;
  }

  addReuse(x: number): void {
    this.reuses[binOf(x)]++;
  }

  curve(): ReuseCurve {
    const bins = Array.from(this.opportunities, (opportunities, bin) => ({
      from: 2 ** bin,
      mean: this.sums[bin] / opportunities,
      opportunities,
      reuses: this.reuses[bin],
      probability: this.reuses[bin] / opportunities,
    })).filter(({ opportunities }) => opportunities > 0);
    return { bins, powerLaw: fitLine(bins, Math.log), exponential: fitLine(bins, (x) => x) };
  }
}

/** Least squares in which a bin weighs as its reuses, since the variance of ln p is about 1 / reuses. */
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
