import type { Contrast } from "../../factors/contrast.ts";
import { DIMENSIONS, type CueSum, type Embeddings } from "./embeddings.ts";

const REGULARIZATION = 0.1;
const BIAS_RATE = 0.3;
/** A tag that is already in its right place is not worth moving. */
const LEAST_PULL = 0.01;

/** AdaGrad (Duchi, Hazan and Singer 2011) on a softmax of each right tag against the wrong ones. */
export class Descent {
  private readonly model: Embeddings;
  private readonly cues: CueSum;
  private readonly candidates: Int32Array;
  /** By row: the squared gradients so far, which slow a vector down as it settles. */
  private readonly cueSquares: Float32Array;
  private readonly tagSquares: Float32Array;
  private readonly pulls: Float64Array;
  private readonly gradient = new Float64Array(DIMENSIONS);

  constructor(model: Embeddings, cues: CueSum, candidates: Int32Array) {
    this.model = model;
    this.cues = cues;
    this.candidates = candidates;
    this.cueSquares = new Float32Array(model.cues.length / DIMENSIONS).fill(0.1);
    this.tagSquares = new Float32Array(candidates.length).fill(0.1);
    this.pulls = new Float64Array(candidates.length);
  }

  step({ given, count }: Contrast, rate: number): void {
    const { model, cues, gradient } = this;
    this.findPulls(given, count);
    gradient.fill(0);
    const cueSquare = meanSquare(cues.vector);
    for (let index = 0; index < count; index++) {
      const pull = this.pulls[index] / Math.sqrt(given);
      if (Math.abs(pull) < LEAST_PULL) continue;
      const row = this.candidates[index];
      const size = rate / Math.sqrt((this.tagSquares[row] += pull * pull * cueSquare));
      for (let axis = 0; axis < DIMENSIONS; axis++)
        gradient[axis] += pull * model.tags[row * DIMENSIONS + axis];
      model.biases[row] += BIAS_RATE * size * pull;
      move(model.tags, row, index < given ? size : 0, cues.vector, size * pull);
    }
    const gradientSquare = meanSquare(gradient);
    for (let index = 0; index < cues.size; index++) {
      const row = cues.rows[index];
      const weight = cues.weights[index];
      const size =
        (weight * rate) / Math.sqrt((this.cueSquares[row] += weight * weight * gradientSquare));
      move(model.cues, row, size, gradient, size);
    }
  }

  private findPulls(given: number, count: number): void {
    const { pulls } = this;
    let wrong = 0;
    for (let index = 0; index < count; index++) {
      pulls[index] = Math.exp(
        Math.max(-50, Math.min(50, this.cues.scoreOf(this.candidates[index]))),
      );
      if (index >= given) wrong += pulls[index];
    }
    let blame = 0;
    for (let index = 0; index < given; index++) {
      blame += 1 / (wrong + pulls[index]);
      pulls[index] = wrong / (wrong + pulls[index]);
    }
    for (let index = given; index < count; index++) pulls[index] *= -blame;
  }
}

/** Shrinks a vector as regularisation does in a step of size `decay`, and moves it along `direction`. */
function move(
  vectors: Float32Array,
  row: number,
  decay: number,
  direction: Float64Array,
  distance: number,
): void {
  const kept = 1 - decay * REGULARIZATION;
  for (let axis = 0, at = row * DIMENSIONS; axis < DIMENSIONS; axis++, at++) {
    vectors[at] = kept * vectors[at] + distance * direction[axis];
  }
}

function meanSquare(vector: Float64Array): number {
  let sum = 0;
  for (let axis = 0; axis < DIMENSIONS; axis++) sum += vector[axis] * vector[axis];
  return sum / DIMENSIONS;
}
