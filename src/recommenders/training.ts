import { ignoreProgress, type Progress } from "../basics/progress.ts";
import type { FolksonomyCounts } from "../folksonomy/counts.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { Algorithm, Models } from "./algorithm.ts";
import type { SettingValues } from "./settings.ts";

/** One model that an algorithm needs. */
export interface Training {
  /** Its name among the algorithm's models. */
  readonly part: string;
  /** Such as "resource-topics seed=1 topics=1000": equal keys on equal posts mean equal models. */
  readonly key: string;
  train(folksonomy: Folksonomy, progress: Progress): unknown;
  peakBytes(counts: FolksonomyCounts): number;
}

export function trainingsOf(algorithm: Algorithm, settings: SettingValues): Training[] {
  return Object.entries(algorithm.trainers ?? {}).map(([part, trainer]) => {
    const names = Object.keys(trainer.settings).sort();
    const own = Object.fromEntries(names.map((name) => [name, settings[name]]));
    return {
      part,
      key: [trainer.kind, ...names.map((name) => `${name}=${own[name]}`)].join(" "),
      train: (folksonomy, progress) => trainer.train(folksonomy, own, progress),
      peakBytes: (counts) => trainer.peakBytes(counts, own),
    };
  });
}

/** An algorithm's models. Those in `trained`, by key, are reused, and new ones are added to it. */
export function trainModels(
  algorithm: Algorithm,
  folksonomy: Folksonomy,
  settings: SettingValues,
  progress: Progress = ignoreProgress,
  trained: Map<string, unknown> = new Map(),
): Models {
  requireSuitable(algorithm, folksonomy);
  return Object.fromEntries(
    trainingsOf(algorithm, settings).map((training) => {
      const { part, key } = training;
      if (!trained.has(key)) trained.set(key, training.train(folksonomy, progress));
      return [part, trained.get(key)];
    }),
  );
}

export function requireSuitable(algorithm: Algorithm, folksonomy: Folksonomy): void {
  if (algorithm.needsTimes) folksonomy.requireTimes(algorithm.name);
}
