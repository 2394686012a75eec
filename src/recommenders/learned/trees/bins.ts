import type { Random } from "../../../basics/random.ts";
import { BinnedRows, BINS } from "./binned-rows.ts";
import type { Example } from "./examples.ts";

const SAMPLED_EXAMPLES = 4000;

/** Every value replaced by the number of its quantile, so that splits are found by counting. */
export interface BinnedFeatures {
  readonly rows: BinnedRows;
  /** By feature: the largest value of each bin. The last is infinite. */
  readonly edges: readonly Float32Array[];
}

export function binFeatures(examples: readonly Example[], random: Random): BinnedFeatures {
  const rowCount = examples.reduce((sum, { size }) => sum + size, 0);
  const featureCount = examples[0].values.length / examples[0].size;
  const sample = sampleItems(examples, random);
  const sampled = Array.from({ length: featureCount }, () => new Float32Array(sample.length));
  sample.forEach(([{ values, size }, item], index) => {
    for (let feature = 0; feature < featureCount; feature++) {
      sampled[feature][index] = values[feature * size + item];
    }
  });
  const edges = sampled.map(quantiles);
  const rows = new BinnedRows(rowCount, featureCount);
  const { bins } = rows;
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
  return { rows, edges };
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

function quantiles(sample: Float32Array): Float32Array {
  const sorted = sample.sort();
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
