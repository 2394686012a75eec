/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-return -- AssemblyScript */
// The inner loops of PITF and FM, four factors at a time. Vectors are given by their addresses.
//
// A tag's row holds the factors that meet the user's, those that meet the resource's, and a bias.
// In PITF these are two vectors and the bias stays 0; in FM both names point to one vector.
import { blendVectors, dotProduct } from "../../network/assembly/simd/vectors";

/** A longer user or resource vector is scaled back, so that no learning rate can overflow. */
const MAX_LENGTH: f32 = 16;
/**
 * The most that the rate times the length of all pulls may be. Longer steps overshoot, after which
 * users' and tags' vectors lengthen each other without end.
 */
const MAX_STEP: f32 = 0.4;
/** Most pairs are soon in the right order; a tag with less pull than this is not worth moving. */
const MIN_PULL: f32 = 0.005;

let vectorBytes: usize = 0;
let resourcePart: usize = 0;
let biasPart: usize = 0;
let tagBytes: usize = 0;
let tags: usize = 0;
let hasBias = false;

export function configure(vector: usize, tag: usize, firstTag: usize, isPitf: bool): void {
  vectorBytes = vector;
  resourcePart = isPitf ? vector : 0;
  biasPart = resourcePart + vector;
  tagBytes = tag;
  tags = firstTag;
  hasBias = !isPitf;
}

/** ⟨U_u, Tᵁ_t⟩ */
export function userTerm(user: usize, tag: u32): f64 {
  return dot(user, rowOf(tag));
}

/** ⟨R_r, Tᴿ_t⟩ */
export function resourceTerm(resource: usize, tag: u32): f64 {
  return dot(resource, rowOf(tag) + resourcePart);
}

export function bias(tag: u32): f64 {
  return load<f32>(rowOf(tag) + biasPart);
}

export function scoreTags(user: usize, resource: usize, count: u32, scores: usize): void {
  for (let tag: u32 = 0; tag < count; tag++) {
    store<f64>(scores + tag * 8, score(user, resource, tag));
  }
}

/**
 * One step up Σ ln σ(score(t⁺) − score(t⁻)), over every pair of one of the first `given` candidates,
 * which are the post's tags, and one of the others. `work` has room for two vectors and for two
 * numbers a candidate.
 */
export function learnPost(
  user: usize,
  resource: usize,
  candidates: usize,
  given: u32,
  count: u32,
  rate: f32,
  regularization: f32,
  movesTags: bool,
  work: usize,
): void {
  const userStep = work;
  const resourceStep = userStep + vectorBytes;
  const pulls = resourceStep + vectorBytes;
  const odds = pulls + count * 4;
  memory.fill(work, 0, odds - work);
  for (let index: u32 = 0; index < count; index++) {
    const value = <f32>score(user, resource, load<u32>(candidates + index * 4));
    store<f32>(odds + index * 4, Mathf.exp(max<f32>(-80, min<f32>(80, value))));
  }
  addPulls(odds, given, count, pulls);
  rate = min(rate, MAX_STEP / lengthOf(pulls, count));

  for (let index: u32 = 0; index < count; index++) {
    const pull = load<f32>(pulls + index * 4);
    if (abs(pull) < MIN_PULL) continue;
    const tag = rowOf(load<u32>(candidates + index * 4));
    const step = rate * pull;
    blend(userStep, 1, tag, step);
    blend(resourceStep, 1, tag + resourcePart, step);
    if (!movesTags) continue;
    const kept: f32 = index < given ? 1 - rate * regularization : 1;
    blend(tag, kept, user, step);
    blend(tag + resourcePart, resourcePart > 0 ? kept : 1, resource, step);
    if (hasBias) store<f32>(tag + biasPart, kept * load<f32>(tag + biasPart) + step);
  }
  const kept = max<f32>(0, 1 - rate * regularization * <f32>given);
  move(user, kept, userStep);
  move(resource, kept, resourceStep);
}

/** The gradient by each candidate's score. A pair gives σ(s⁻ − s⁺) = e^s⁻ / (e^s⁺ + e^s⁻). */
function addPulls(odds: usize, given: u32, count: u32, pulls: usize): void {
  for (let positive: u32 = 0; positive < given; positive++) {
    const positiveOdds = load<f32>(odds + positive * 4);
    let pull: f32 = 0;
    for (let negative = given; negative < count; negative++) {
      const negativeOdds = load<f32>(odds + negative * 4);
      const error = negativeOdds / (positiveOdds + negativeOdds);
      store<f32>(pulls + negative * 4, load<f32>(pulls + negative * 4) - error);
      pull += error;
    }
    store<f32>(pulls + positive * 4, pull);
  }
}

function lengthOf(pulls: usize, count: u32): f32 {
  let square: f32 = 0;
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    square += load<f32>(pulls + at) * load<f32>(pulls + at);
  }
  return sqrt(square);
}

function move(vector: usize, kept: f32, step: usize): void {
  blend(vector, kept, step, 1);
  const length = sqrt(dot(vector, vector));
  if (length > MAX_LENGTH) blend(vector, MAX_LENGTH / length, step, 0);
}

function score(user: usize, resource: usize, tag: u32): f64 {
  return userTerm(user, tag) + resourceTerm(resource, tag) + bias(tag);
}

function rowOf(tag: u32): usize {
  return tags + <usize>tag * tagBytes;
}

function blend(target: usize, kept: f32, source: usize, weight: f32): void {
  blendVectors(target, kept, source, weight, vectorBytes);
}

function dot(left: usize, right: usize): f32 {
  return dotProduct(left, right, vectorBytes);
}
