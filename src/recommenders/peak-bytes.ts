import type { FolksonomyCounts } from "../folksonomy/counts.ts";
import type { Algorithm } from "./algorithm.ts";
import type { SettingValues } from "./settings.ts";
import { TagScores } from "./tag-scores.ts";
import { trainingsOf } from "./training.ts";

/** Estimates of the memory that an algorithm takes beside the folksonomy. */
export interface PeakBytes {
  /** To train all its models at once. It includes the models. */
  readonly training: number;
  /** For each thread that ranks tags, without the models, which threads share. */
  readonly scoring: number;
}

/** A ranking, the two sides of a mix and a user's history each have a place for every tag. */
const USUAL_TAG_SCORES = 4;

export function peakBytes(
  algorithm: Algorithm,
  settings: SettingValues,
  counts: FolksonomyCounts,
): PeakBytes {
  const trainings = trainingsOf(algorithm, settings);
  const indexes = algorithm.scorerBytes?.(counts, settings) ?? 0;
  return {
    training: trainings.reduce((bytes, training) => bytes + training.peakBytes(counts), 0),
    scoring: USUAL_TAG_SCORES * TagScores.bytesFor(counts.tags) + indexes,
  };
}
