import { row } from "../basics/rows.ts";
import { topOf, type Rankings } from "./rankings.ts";
import type { TestSet } from "./test-set.ts";

const BINS = 10;

/** How well the probabilities of the listed tags match what the users did. */
export interface Calibration {
  /**
   * The expected calibration error: Σ over bins of their share of the tags × |precision − mean
   * probability|.
   */
  readonly error: number;
  readonly bins: readonly CalibrationBin[];
  readonly thresholds: readonly ProbabilityThreshold[];
}

/** The listed tags whose probability is in one tenth of the range. An empty bin has no means. */
export interface CalibrationBin {
  readonly from: number;
  readonly to: number;
  readonly tags: number;
  readonly meanProbability: number | null;
  readonly precision: number | null;
}

/** What a site would get by offering only the listed tags that are at least this likely. */
export interface ProbabilityThreshold {
  readonly minProbability: number;
  /** The share of the offered tags that are right, over all posts together. */
  readonly precision: number | null;
  /** The share of all the test posts' tags that are offered. */
  readonly recall: number;
  /** The share of the test posts that are offered a tag. */
  readonly postCoverage: number;
  readonly tagsPerPost: number;
}

interface Tally {
  tags: number;
  hits: number;
  probability: number;
  /** The posts whose likeliest tag is in the bin. */
  posts: number;
}

/** Over the first k tags of every list. Null if the lists have no probabilities. */
export function calibrationOf(
  { tests }: TestSet,
  rankings: Rankings,
  k: number,
): Calibration | null {
  const { probabilities, depth } = rankings;
  if (!probabilities?.some((probability) => probability > 0)) return null;
  const testCount = tests.user.length;
  const tallies = Array.from({ length: BINS }, (): Tally => ({
    tags: 0,
    hits: 0,
    probability: 0,
    posts: 0,
  }));
  for (let test = 0; test < testCount; test++) {
    const wanted = row(tests.tags, test);
    topOf(rankings, test, k).forEach((tag, rank) => {
      const probability = probabilities[test * depth + rank];
      const tally = tallies[Math.min(BINS - 1, Math.floor(probability * BINS))];
      tally.tags++;
      tally.probability += probability;
      if (wanted.includes(tag)) tally.hits++;
      if (rank === 0) tally.posts++;
    });
  }
  const sumFrom = (bin: number, valueOf: (tally: Tally) => number): number =>
    tallies.slice(bin).reduce((sum, tally) => sum + valueOf(tally), 0);
  return {
    error:
      sumFrom(0, ({ hits, probability }) => Math.abs(hits - probability)) /
      sumFrom(0, ({ tags }) => tags),
    bins: tallies.map(({ tags, hits, probability }, bin) => ({
      from: bin / BINS,
      to: (bin + 1) / BINS,
      tags,
      meanProbability: ratio(probability, tags),
      precision: ratio(hits, tags),
    })),
    thresholds: tallies.map((_, bin) => {
      const [offered, right] = [sumFrom(bin, ({ tags }) => tags), sumFrom(bin, ({ hits }) => hits)];
      return {
        minProbability: bin / BINS,
        precision: ratio(right, offered),
        recall: right / tests.tags.values.length,
        postCoverage: sumFrom(bin, ({ posts }) => posts) / testCount,
        tagsPerPost: offered / testCount,
      };
    }),
  };
}

function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}
