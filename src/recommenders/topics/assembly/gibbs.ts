/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-return -- AssemblyScript */
// Exact collapsed Gibbs sampling for LDA (Griffiths and Steyvers 2004). A token of tag t in
// document d takes topic z in proportion to
//
//     (n(d,z) + α) · (n(t,z) + β) / (n(z) + β·|T|),
//
// counted without the token itself. Documents and tags play the same part in this, so either can be
// the *group*, whose tokens are visited together while its counts are at hand for every topic; the
// other is the token's *partner*. With weight(z) = (n(group,z) + group prior) / (n(z) + β·|T|) the
// mass is
//
//     Σ n(partner,z) · weight(z)  +  partner prior · Σ weight(z).
//
// The first sum has a term for each of the partner's few topics, and the second is kept up to date,
// so a token's cost does not grow with the number of topics (after Yao, Mimno and McCallum 2009).

class Topic {
  /** n(z) */
  size: i32;
  /** n(group,z) */
  inGroup: i32;
  /** 1 / (n(z) + β·|T|) */
  inverseSize: f64;
  /** The first sum up to and including this topic's term, for the token that is being drawn. */
  runningTotal: f64;
  isGroupTopic: bool;
}

/** One of a partner's topics. Its row is the bytes that its entries take, and then the entries. */
class Entry {
  topic: u32;
  count: i32;
}

const ENTRY: usize = 8;
const NO_TOPIC: u32 = u32.MAX_VALUE;
const FETCHED_TOKENS: u32 = 64;

let topicCount: u32 = 0;
let smoothing: f64 = 0;
let groupPrior: f64 = 0;
let partnerPrior: f64 = 0;
let randomState: u64 = 0;

// The addresses of arrays. `groupTopics` lists each topic that the group has had during this visit.
let topics: usize = 0;
let groupTopics: usize = 0;
let topicOfToken: usize = 0;
let rowOfToken: usize = 0;
let groupTopicCount: u32 = 0;

// Σ weight(z) = groupMass + group prior · priorMass
let groupMass: f64 = 0;
let priorMass: f64 = 0;

/** Exported only so that no compiler drops the reads that add up to it. */
export let fetched: u32 = 0;

export function setMemory(all: usize, ofGroup: usize, topicOf: usize, rowOf: usize): void {
  topics = all;
  groupTopics = ofGroup;
  topicOfToken = topicOf;
  rowOfToken = rowOf;
}

export function setModel(count: u32, priorSum: f64, group: f64, partner: f64, seed: u32): void {
  topicCount = count;
  smoothing = priorSum;
  groupPrior = group;
  partnerPrior = partner;
  randomState = seed;
  for (let z: u32 = 0; z < count; z++) topicAt(z).inverseSize = 1 / smoothing;
}

export function sweep(groupOffsets: usize, groups: u32, hasTopics: bool): void {
  priorMass = 0;
  for (let z: u32 = 0; z < topicCount; z++) priorMass += topicAt(z).inverseSize;
  const tokens = load<u32>(groupOffsets + groups * 4);
  for (let group: u32 = 0; group < groups; group++) {
    const start = load<u32>(groupOffsets + group * 4);
    const end = load<u32>(groupOffsets + group * 4 + 4);
    openGroup(start, hasTopics ? end : start);
    for (let token = start; token < end; token++) {
      if (token % FETCHED_TOKENS === 0) fetchRows(token, min(token + FETCHED_TOKENS, tokens));
      const row = load<usize>(rowOfToken + token * 4);
      const previous: u32 = hasTopics ? load<u16>(topicOfToken + token * 2) : NO_TOPIC;
      if (hasTopics) inline.always(count(topicAt(previous), -1));
      const z = draw(row, previous);
      inline.always(count(topicAt(z), 1));
      if (z === previous) continue;
      if (hasTopics) removeFromRow(row, previous);
      addToRow(row, z);
      inline.always(listInGroup(z));
      store<u16>(topicOfToken + token * 2, z);
    }
  }
}

/** Reads the next tokens' rows into the processor's cache together, rather than each in its turn. */
function fetchRows(start: u32, end: u32): void {
  let sum: u32 = 0;
  for (let token = start; token < end; token++) {
    sum += load<u32>(load<usize>(rowOfToken + token * 4));
  }
  fetched = sum;
}

function openGroup(start: u32, end: u32): void {
  while (groupTopicCount > 0) {
    const topic = topicAt(load<u32>(groupTopics + --groupTopicCount * 4));
    topic.inGroup = 0;
    topic.isGroupTopic = false;
  }
  let mass: f64 = 0;
  for (let token = start; token < end; token++) {
    const z: u32 = load<u16>(topicOfToken + token * 2);
    inline.always(listInGroup(z));
    topicAt(z).inGroup++;
    mass += topicAt(z).inverseSize;
  }
  groupMass = mass;
}

function listInGroup(z: u32): void {
  if (topicAt(z).isGroupTopic) return;
  topicAt(z).isGroupTopic = true;
  store<u32>(groupTopics + groupTopicCount++ * 4, z);
}

function count(topic: Topic, change: i32): void {
  const size = topic.size + change;
  const inGroup = topic.inGroup + change;
  const inverseSize = 1 / (size + smoothing);
  groupMass += inGroup * inverseSize - topic.inGroup * topic.inverseSize;
  priorMass += inverseSize - topic.inverseSize;
  topic.size = size;
  topic.inGroup = inGroup;
  topic.inverseSize = inverseSize;
}

/** The partner's row still counts the token under `previous`, as many tokens keep their topic. */
function draw(row: usize, previous: u32): u32 {
  let partnerMass: f64 = 0;
  for (let at = row + 4, end = endOf(row); at < end; at += ENTRY) {
    const topic = topicAt(entryAt(at).topic);
    const others = entryAt(at).count - i32(entryAt(at).topic === previous);
    partnerMass += others * (topic.inGroup + groupPrior) * topic.inverseSize;
    topic.runningTotal = partnerMass;
  }
  const sharedMass = partnerPrior * (groupMass + groupPrior * priorMass);
  const point = inline.always(random()) * (partnerMass + sharedMass);
  if (point >= partnerMass) return drawByWeight((point - partnerMass) / partnerPrior);
  let at = row + 4;
  while (topicAt(entryAt(at).topic).runningTotal <= point) at += ENTRY;
  return entryAt(at).topic;
}

/** The topic at `point` of Σ weight(z): one of the group's, or else any. */
function drawByWeight(point: f64): u32 {
  for (let index: u32 = 0; index < groupTopicCount; index++) {
    const z = load<u32>(groupTopics + index * 4);
    point -= topicAt(z).inGroup * topicAt(z).inverseSize;
    if (point < 0) return z;
  }
  // Rejection takes topicCount / (smoothing · priorMass) tries, and a scan half of topicCount steps.
  return smoothing * priorMass > 2 ? drawByRejection() : drawByScan(point / groupPrior);
}

function drawByScan(point: f64): u32 {
  let z: u32 = 0;
  while (z + 1 < topicCount && (point -= topicAt(z).inverseSize) >= 0) z++;
  return z;
}

function drawByRejection(): u32 {
  while (true) {
    // The whole part proposes a topic, and the fraction decides on it.
    const proposal = inline.always(random()) * topicCount;
    const z = u32(proposal);
    if (proposal - z < smoothing * topicAt(z).inverseSize) return z;
  }
}

function addToRow(row: usize, z: u32): void {
  const end = endOf(row);
  let at = row + 4;
  while (at < end && entryAt(at).topic !== z) at += ENTRY;
  if (at < end) {
    entryAt(at).count++;
  } else {
    entryAt(at).topic = z;
    entryAt(at).count = 1;
    store<usize>(row, load<usize>(row) + ENTRY);
  }
}

function removeFromRow(row: usize, z: u32): void {
  let at = row + 4;
  while (entryAt(at).topic !== z) at += ENTRY;
  if (--entryAt(at).count > 0) return;
  store<usize>(row, load<usize>(row) - ENTRY);
  store<u64>(at, load<u64>(endOf(row)));
}

function endOf(row: usize): usize {
  return row + 4 + load<usize>(row);
}

function entryAt(address: usize): Entry {
  return changetype<Entry>(address);
}

function topicAt(z: u32): Topic {
  return changetype<Topic>(topics + z * 32);
}

/** Uniform in [0, 1), by SplitMix64 (Steele, Lea and Flood 2014). */
function random(): f64 {
  /* oxlint-disable no-loss-of-precision -- these are 64-bit integers */
  let bits = (randomState += 0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return f64(i64((bits ^ (bits >> 31)) >> 11)) * (f64.EPSILON / 2);
}
