/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-return -- AssemblyScript */
// One training step of the network, four numbers at a time. Arrays are given by their addresses.
import { blendVectors, dotProduct } from "./simd/vectors";

/** A tag that is already in its right place is not worth moving. */
const LEAST_PULL: f32 = 0.004;
const BIAS_RATE: f32 = 0.3;

let vectorBytes: u32 = 0;
let inputVectors: usize = 0;
let inputSquares: usize = 0;
let tagVectors: usize = 0;
let tagSquares: usize = 0;
let biases: usize = 0;
let hidden: usize = 0;
let gradient: usize = 0;

/** `work` has room for two vectors. */
export function configure(
  dimensions: u32,
  inputs: usize,
  squaresOfInputs: usize,
  tags: usize,
  squaresOfTags: usize,
  biasesOfTags: usize,
  work: usize,
): void {
  vectorBytes = 4 * dimensions;
  inputVectors = inputs;
  inputSquares = squaresOfInputs;
  tagVectors = tags;
  tagSquares = squaresOfTags;
  biases = biasesOfTags;
  hidden = work;
  gradient = work + vectorBytes;
}

/** Sums the inputs' vectors into the hidden layer, and multiplies it by the dropout mask. */
export function sumInputs(rows: usize, weights: usize, count: u32, mask: usize): void {
  memory.fill(hidden, 0, 2 * vectorBytes);
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    blend(hidden, 1, inputVectors + load<u32>(rows + at) * vectorBytes, load<f32>(weights + at));
  }
  multiply(hidden, mask);
}

/**
 * The gradient by each tag's score of Σ weight · ln(e^s / (e^s + W)). The sum is over the first
 * `right` tags, and W is the weighted sum of e^s over the others.
 */
export function findPulls(rows: usize, weights: usize, right: u32, count: u32, pulls: usize): void {
  let wrongOdds: f32 = 0;
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const row = load<u32>(rows + at);
    const score = dot(hidden, tagVectors + row * vectorBytes) + load<f32>(biases + 4 * row);
    const odds = Mathf.exp(max<f32>(-40, min<f32>(40, score)));
    store<f32>(pulls + at, odds);
    if (at >= 4 * right) wrongOdds += odds * load<f32>(weights + at);
  }
  let blame: f32 = 0;
  for (let at: u32 = 0; at < 4 * right; at += 4) {
    const share = load<f32>(weights + at) / (wrongOdds + load<f32>(pulls + at));
    store<f32>(pulls + at, share * wrongOdds);
    blame += share;
  }
  for (let at = 4 * right; at < 4 * count; at += 4) {
    store<f32>(pulls + at, -blame * load<f32>(weights + at) * load<f32>(pulls + at));
  }
}

/** Moves the tags' vectors by their pulls, and sums the gradient by the hidden layer. */
export function moveTags(rows: usize, pulls: usize, count: u32, rate: f32, decay: f32): void {
  const hiddenSquare = meanSquare(hidden);
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const pull = load<f32>(pulls + at);
    if (abs(pull) < LEAST_PULL) continue;
    const row = load<u32>(rows + at);
    const vector = tagVectors + row * vectorBytes;
    const step = rate * slowDown(tagSquares + 4 * row, pull * pull * hiddenSquare);
    blend(gradient, 1, vector, pull);
    blend(vector, pull > 0 ? 1 - step * decay : 1, hidden, step * pull);
    store<f32>(biases + 4 * row, load<f32>(biases + 4 * row) + BIAS_RATE * step * pull);
  }
}

export function moveInputs(
  rows: usize,
  weights: usize,
  count: u32,
  mask: usize,
  rate: f32,
  decay: f32,
): void {
  multiply(gradient, mask);
  const gradientSquare = meanSquare(gradient);
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const row = load<u32>(rows + at);
    const weight = load<f32>(weights + at);
    const step = weight * rate * slowDown(inputSquares + 4 * row, weight * weight * gradientSquare);
    blend(inputVectors + row * vectorBytes, 1 - step * decay, gradient, step);
  }
}

/** AdaGrad: adds to a vector's squared gradients, and gives the factor by which they slow it down. */
function slowDown(squares: usize, square: f32): f32 {
  const sum = load<f32>(squares) + square;
  store<f32>(squares, sum);
  return 1 / sqrt(sum);
}

function meanSquare(vector: usize): f32 {
  return dot(vector, vector) / <f32>(vectorBytes >> 2);
}

function multiply(vector: usize, factors: usize): void {
  for (let at: u32 = 0, end = vectorBytes; at < end; at += 16) {
    v128.store(vector + at, f32x4.mul(v128.load(vector + at), v128.load(factors + at)));
  }
}

function blend(target: usize, kept: f32, source: usize, weight: f32): void {
  blendVectors(target, kept, source, weight, vectorBytes);
}

function dot(left: usize, right: usize): f32 {
  return dotProduct(left, right, vectorBytes);
}
