import { RowsBuilder } from "../../basics/rows-builder.ts";
import { groupPositions, row, type WeightedRows } from "../../basics/rows.ts";
import { selectBest } from "../../basics/select-best.ts";

type Vectors = WeightedRows<Float32Array>;

export interface Entry {
  readonly dimension: number;
  readonly weight: number;
}

/** A dimension that many tags have proposes only those in which it weighs most. */
const TAGS_PER_DIMENSION = 100;

/** A sparse vector of length 1 for each tag, to compare tags by their cosine. */
export class TagVectors {
  private readonly byTag: Vectors;
  private readonly byDimension: Vectors;
  /** The vector of the tag that was last compared with others, by dimension. */
  private readonly dense: Float32Array;
  private denseTag = -1;
  private readonly products: Float64Array;

  constructor(tagCount: number, dimensions: number, entriesOf: (tag: number) => readonly Entry[]) {
    const rows = new RowsBuilder();
    for (let tag = 0; tag < tagCount; tag++) {
      const entries = entriesOf(tag);
      const length = Math.sqrt(entries.reduce((sum, { weight }) => sum + weight * weight, 0));
      for (const { dimension, weight } of entries) rows.add(dimension, weight / length);
      rows.endRow();
    }
    this.byTag = rows.toWeightedRows();
    this.byDimension = weightiestByDimension(this.byTag, dimensions);
    this.dense = new Float32Array(dimensions);
    this.products = new Float64Array(tagCount);
  }

  /** About the `count` other tags with the highest cosine. */
  nearest(tag: number, count: number): Int32Array {
    const { byTag, products } = this;
    const { offsets, values: tags, weights } = this.byDimension;
    const met: number[] = [];
    for (let own = byTag.offsets[tag]; own < byTag.offsets[tag + 1]; own++) {
      const dimension = byTag.values[own];
      for (let entry = offsets[dimension]; entry < offsets[dimension + 1]; entry++) {
        if (products[tags[entry]] === 0) met.push(tags[entry]);
        products[tags[entry]] += byTag.weights[own] * weights[entry];
      }
    }
    products[tag] = 0;
    const best = new Int32Array(count);
    const contest = { ids: Int32Array.from(met), size: met.length, values: products, floor: 0 };
    const found = selectBest({ ...contest, compareTied: (left, right) => left - right }, best);
    for (const other of met) products[other] = 0;
    return best.subarray(0, found);
  }

  /** Quickest when many calls in a row have the same first tag. */
  cosine(tag: number, other: number): number {
    const dense = this.denseOf(tag);
    const { offsets, values: dimensions, weights } = this.byTag;
    let product = 0;
    for (let entry = offsets[other]; entry < offsets[other + 1]; entry++) {
      product += weights[entry] * dense[dimensions[entry]];
    }
    return Math.min(1, product);
  }

  /** The dimensions that both tags have, those that add most to their cosine first. */
  sharedDimensions(tag: number, other: number): number[] {
    const dense = this.denseOf(tag);
    const { offsets, values: dimensions, weights } = this.byTag;
    const shared: Entry[] = [];
    for (let entry = offsets[other]; entry < offsets[other + 1]; entry++) {
      const weight = weights[entry] * dense[dimensions[entry]];
      if (weight > 0) shared.push({ dimension: dimensions[entry], weight });
    }
    return shared
      .sort((left, right) => right.weight - left.weight)
      .map(({ dimension }) => dimension);
  }

  private denseOf(tag: number): Float32Array {
    if (tag === this.denseTag) return this.dense;
    const { offsets, values: dimensions, weights } = this.byTag;
    for (let entry = offsets[this.denseTag]; entry < offsets[this.denseTag + 1]; entry++) {
      this.dense[dimensions[entry]] = 0;
    }
    for (let entry = offsets[tag]; entry < offsets[tag + 1]; entry++) {
      this.dense[dimensions[entry]] = weights[entry];
    }
    this.denseTag = tag;
    return this.dense;
  }
}

function weightiestByDimension({ offsets, values, weights }: Vectors, dimensions: number): Vectors {
  const tagOfEntry = new Int32Array(values.length);
  for (let tag = 0; tag + 1 < offsets.length; tag++)
    tagOfEntry.fill(tag, offsets[tag], offsets[tag + 1]);
  const entriesByDimension = groupPositions(values, dimensions);
  const rows = new RowsBuilder();
  for (let dimension = 0; dimension < dimensions; dimension++) {
    const entries = row(entriesByDimension, dimension);
    if (entries.length > TAGS_PER_DIMENSION) {
      entries.sort((left, right) => weights[right] - weights[left] || left - right);
    }
    for (const entry of entries.subarray(0, TAGS_PER_DIMENSION))
      rows.add(tagOfEntry[entry], weights[entry]);
    rows.endRow();
  }
  return rows.toWeightedRows();
}
