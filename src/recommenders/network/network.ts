/**
 * A network with one hidden layer, which is the weighted sum of the vectors of some inputs, such as
 * words. A tag's score is its bias plus the product of its vector with that layer. Tags and inputs
 * are known by their rows.
 */
export interface Network {
  readonly dimensions: number;
  readonly inputs: Float32Array;
  readonly tags: Float32Array;
  readonly biases: Float32Array;
}

export interface InputSum {
  addInput(row: number, weight: number): void;
}

/** A network's hidden layer for one request. */
export class HiddenLayer implements InputSum {
  private readonly network: Network;
  private readonly sum: Float64Array;

  constructor(network: Network) {
    this.network = network;
    this.sum = new Float64Array(network.dimensions);
  }

  clear(): void {
    this.sum.fill(0);
  }

  addInput(row: number, weight: number): void {
    const { sum } = this;
    const { inputs } = this.network;
    for (let axis = 0, at = row * sum.length; axis < sum.length; axis++) {
      sum[axis] += weight * inputs[at++];
    }
  }

  scoreOf(tagRow: number): number {
    const { sum } = this;
    const { tags, biases } = this.network;
    // Two running sums, so that one addition need not wait for the other.
    let even = biases[tagRow];
    let odd = 0;
    for (let axis = 0, at = tagRow * sum.length; axis < sum.length; axis += 2, at += 2) {
      even += sum[axis] * tags[at];
      odd += sum[axis + 1] * tags[at + 1];
    }
    return even + odd;
  }
}

/** What an input of weight 1 adds to a tag's score. */
export function effectOfInput(network: Network, inputRow: number, tagRow: number): number {
  const { dimensions, inputs, tags } = network;
  let effect = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    effect += inputs[inputRow * dimensions + axis] * tags[tagRow * dimensions + axis];
  }
  return effect;
}
