import type { Random } from "../../../basics/random.ts";
import type { Example } from "./examples.ts";

export const BINS = 64;
const SAMPLED_EXAMPLES = 4000;

/** Every value replaced by the number of its quantile, so that splits are found by counting. */
export interface BinnedFeatures {
  readonly rowCount: number;
  /** Feature f of row i is `bins[f * rowCount + i]`. */
  readonly bins: Uint8Array;
  /** By feature: the largest value of each bin. The last is infinite. */
  readonly edges: readonly Float32Array[];
}

export function binFeatures(examples: readonly Example[], random: Random): BinnedFeatures {
  const rowCount = examples.reduce((sum, { size }) => sum + size, 0);
  const featureCount = examples[0].values.length / examples[0].size;
  const sample = sampleItems(examples, random);
  const edges = Array.from({ length: featureCount }, (_, feature) =>
    quantiles(sample.map(([{ values, size }, item]) => values[feature * size + item])),
  );
  const bins = new Uint8Array(featureCount * rowCount);
  let firstRow = 0;
  for (const { values, size } of examples) {
    for (let feature = 0; feature < featureCount; feature++) {
      const start = feature * rowCount + firstRow;
      for (let item = 0; item < size; item++) {
        bins[start + item] = binOf(values[feature * size + item], edges[feature]);
      }
    }
    firstRow += size;
  }
  return { rowCount, bins, edges };
}

/** Relevant items are rare and have unusual values, so they are given half of the sample. */
function sampleItems(examples: readonly Example[], random: Random): [Example, number][] {
  const sample: [Example, number][] = [];
  for (const example of random.shuffle([...examples]).slice(0, SAMPLED_EXAMPLES)) {
    example.isRelevant.forEach((isRelevant, item) => {
      if (isRelevant) sample.push([example, item], [example, random.below(example.size)]);
    });
  }
  return sample;
}

function quantiles(sample: readonly number[]): Float32Array {
  const sorted = Float32Array.from(sample).sort();
  const edges = new Float32Array(BINS).fill(Infinity);
  // A value that fills many bins' worth, as zero often does, takes one and leaves the others free.
  for (let bin = 0, next = 0; bin < BINS - 1 && next < sorted.length; bin++) {
    edges[bin] = sorted[next + Math.floor((sorted.length - next) / (BINS - bin))];
    while (sorted[next] <= edges[bin]) next++;
  }
  return edges;
}

function binOf(value: number, edges: Float32Array): number {
  let bin = 0;
  for (let step = BINS >> 1; step > 0; step >>= 1) bin += step & -+(value > edges[bin + step - 1]);
  return bin;
}
