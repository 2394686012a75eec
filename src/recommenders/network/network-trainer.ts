import { loadKernel } from "../../basics/load-kernel.ts";
import type { Random } from "../../basics/random.ts";
import { sharedCopy } from "../../basics/shared-arrays.ts";
import { wasm } from "../../generated/kernels/network.ts";
import type { InputSum, Network } from "./network.ts";

export interface NetworkSettings {
  /** A multiple of 8. */
  readonly dimensions: number;
  /** The first step size, which falls evenly to 0. */
  readonly learningRate: number;
  /** The pull towards 0 on the vectors of a step's inputs and right tags. */
  readonly regularization: number;
  /** The share of the hidden layer that each step leaves out (Srivastava et al. 2014). */
  readonly dropout: number;
}

/** A step ignores any inputs beyond these. */
const MAX_INPUTS = 1024;
/** Each step's dropout mask starts at a random place in one long mask. */
const MASK_PLACES = 4096;
const FIRST_RANGE = 0.3;
const FIRST_SQUARES = 0.1;

type Region = keyof ReturnType<typeof regionsOf>;
type Exports = Record<
  "configure" | "sumInputs" | "findPulls" | "moveTags" | "moveInputs",
  (...numbers: number[]) => void
>;

/**
 * Trains a network by AdaGrad (Duchi, Hazan and Singer 2011). A step sets each right tag against a
 * sample of wrong ones in a softmax, so its cost does not grow with the number of tags.
 */
export class NetworkTrainer implements InputSum {
  /** The caller writes the next step's tags here, the right ones first, each with a weight. */
  readonly tagRows: Int32Array;
  readonly tagWeights: Float32Array;
  readonly biases: Float32Array;
  private readonly settings: NetworkSettings;
  private readonly random: Random;
  private readonly kernel: Exports;
  private readonly at: Readonly<Record<Region, number>>;
  private readonly floats: (region: Region) => Float32Array;
  private readonly inputRows: Int32Array;
  private readonly inputWeights: Float32Array;
  private inputCount = 0;

  constructor(inputs: number, tags: number, settings: NetworkSettings, random: Random) {
    const words = regionsOf(inputs, tags, settings.dimensions);
    const work = { name: "The network of tags" };
    const { exports, buffer, addresses: at } = loadKernel<Exports, Region>(wasm, words, work);
    this.settings = settings;
    this.random = random;
    this.kernel = exports;
    this.at = at;
    this.floats = (region) => new Float32Array(buffer, at[region], words[region]);
    this.inputRows = new Int32Array(buffer, at.inputRows, MAX_INPUTS);
    this.inputWeights = this.floats("inputWeights");
    this.tagRows = new Int32Array(buffer, at.tagRows, tags);
    this.tagWeights = this.floats("tagWeights");
    this.biases = this.floats("biases");

    // Inputs start at 0, so one that training never meets has no effect.
    const [tagVectors, mask] = [this.floats("tags"), this.floats("mask")];
    for (let index = 0; index < tagVectors.length; index++) {
      tagVectors[index] = (random.next() - 0.5) * FIRST_RANGE;
    }
    const { dimensions, dropout } = settings;
    mask.forEach((_, index) => (mask[index] = random.next() < dropout ? 0 : 1 / (1 - dropout)));
    this.floats("inputSquares").fill(FIRST_SQUARES);
    this.floats("tagSquares").fill(FIRST_SQUARES);
    exports.configure(
      dimensions,
      at.inputs,
      at.inputSquares,
      at.tags,
      at.tagSquares,
      at.biases,
      at.work,
    );
  }

  addInput(row: number, weight: number): void {
    if (this.inputCount === MAX_INPUTS) return;
    this.inputRows[this.inputCount] = row;
    this.inputWeights[this.inputCount++] = weight;
  }

  /** Learns from the inputs added since the last step. `done` is the share of training that is over. */
  step(rightTags: number, allTags: number, done: number): void {
    const { kernel, at, inputCount } = this;
    const { learningRate, regularization } = this.settings;
    const rate = learningRate * (1.02 - done);
    const mask = at.mask + 4 * this.random.below(MASK_PLACES);
    kernel.sumInputs(at.inputRows, at.inputWeights, inputCount, mask);
    kernel.findPulls(at.tagRows, at.tagWeights, rightTags, allTags, at.pulls);
    kernel.moveTags(at.tagRows, at.pulls, allTags, rate, regularization);
    kernel.moveInputs(at.inputRows, at.inputWeights, inputCount, mask, rate, regularization);
    this.inputCount = 0;
  }

  toNetwork(): Network {
    const copyOf = (region: Region): Float32Array => sharedCopy(Float32Array, this.floats(region));
    const { dimensions } = this.settings;
    return { dimensions, inputs: copyOf("inputs"), tags: copyOf("tags"), biases: copyOf("biases") };
  }
}

/** The kernel's vectors, and the copy of them that becomes the network. */
export function networkTrainerBytes(inputs: number, tags: number, dimensions: number): number {
  return 8 * (dimensions + 3) * (inputs + tags);
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- Its keys name the regions.
function regionsOf(inputs: number, tags: number, dimensions: number) {
  return {
    inputs: inputs * dimensions,
    inputSquares: inputs,
    tags: tags * dimensions,
    tagSquares: tags,
    biases: tags,
    work: 2 * dimensions,
    mask: MASK_PLACES + dimensions,
    inputRows: MAX_INPUTS,
    inputWeights: MAX_INPUTS,
    tagRows: tags,
    tagWeights: tags,
    pulls: tags,
  };
}
