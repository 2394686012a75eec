export interface FactorSettings {
  /** The length of a user's or a resource's vector. */
  readonly factors: number;
  /** How often training visits every post. */
  readonly epochs: number;
  /** The first step size, which falls evenly to 0. */
  readonly learningRate: number;
  readonly regularization: number;
  readonly seed: number;
}

export type FactorKind = "PITF" | "FM";

/** The vectors of the users, resources or tags that had posts in training. */
export interface FactorTable {
  /** By id: its row, or −1. Rows are in order of appearance, whatever the ids. */
  readonly rowOf: Int32Array;
  /** By row: how many posts it had in training. */
  readonly postCounts: Int32Array;
  /** Row after row, as `FactorKernel` lays them out. */
  readonly factors: Float32Array;
}

/** A trained PITF or FM as plain shared arrays. */
export interface FactorModel {
  readonly kind: FactorKind;
  readonly settings: FactorSettings;
  readonly user: FactorTable;
  readonly resource: FactorTable;
  readonly tag: FactorTable;
}

/** Zeros for a user or resource that had no posts in training. */
export function trainedVector(
  { rowOf, factors }: FactorTable,
  id: number,
  width: number,
): Float32Array {
  const row = rowOf[id] ?? -1;
  return row < 0 ? new Float32Array(width) : factors.subarray(row * width, (row + 1) * width);
}
