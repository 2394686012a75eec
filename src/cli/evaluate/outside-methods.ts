import { existsSync } from "node:fs";
import { access } from "node:fs/promises";
import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { Context } from "../../api/context.ts";
import { refuseUnless } from "../../basics/refuse.ts";
import { currentTestSet } from "../../compute/evaluation/current-test-set.ts";
import { runTask } from "../../compute/task.ts";
import type { Plan } from "../../evaluation/plan.ts";
import type { Predictions } from "../../evaluation/predictions.ts";
import type { Protocol } from "../../evaluation/protocol.ts";
import type { TestSet } from "../../evaluation/test-set.ts";
import { datasetNamed } from "../../store/datasets.ts";
import { ownAlgorithmTask } from "./own-algorithm.ts";

export interface OutsideOptions {
  readonly module?: readonly string[];
  /** Each is `FILE` or `LABEL=FILE`, with `{dataset}` and `{seed}` for what varies. */
  readonly predictions?: readonly string[];
}

interface PredictionFile {
  readonly label: string;
  readonly seed?: number;
  readonly path: string;
}

/** The lists of the user's files and modules, for each data set. */
export async function outsidePredictions(
  context: Context,
  datasets: readonly string[],
  { protocol, depth, seeds }: Pick<Plan, "protocol" | "depth" | "seeds">,
  options: OutsideOptions,
): Promise<(Predictions & { dataset: string })[]> {
  const files = predictionFiles(options.predictions ?? [], seeds);
  for (const { path } of files) {
    refuseUnless(
      datasets.length === 1 || path.includes("{dataset}"),
      `Each data set needs predictions of its own. Put {dataset} into the name "${path}".`,
    );
  }
  const all: (Predictions & { dataset: string })[] = [];
  for (const dataset of datasets) {
    for (const { path, ...names } of files) {
      const { readPredictions } = await import("../../importing/read-predictions.ts");
      const lists = await readPredictions(path.replaceAll("{dataset}", () => dataset));
      all.push({ ...names, dataset, lists });
    }
    for (const path of options.module ?? []) {
      await access(path);
      const testSet = await testSetFor(context, dataset, protocol);
      const input = { url: pathToFileURL(path).href, testSet, depth, seeds };
      const bySeed = await runTask(context, ownAlgorithmTask, input);
      all.push(...bySeed.map((predictions) => ({ ...predictions, dataset })));
    }
  }
  return all;
}

/** The files that were given one label are its seeds, numbered in their order. */
export function predictionFiles(options: readonly string[], seeds: number): PredictionFile[] {
  const files = options.flatMap((text) => {
    // A file may well be called lr=0.1.csv.
    const [, label, path = text] = (!existsSync(text) && /^([^=/\\]+)=(.+)$/s.exec(text)) || [];
    refuseUnless(
      label !== undefined || !/\{(seed|dataset)\}/.test(path),
      `Give these files a label, as in --predictions "MINE=${path}".`,
    );
    const count = path.includes("{seed}") ? seeds : 1;
    return Array.from({ length: count }, (_, index) => ({
      label,
      path: path.replaceAll("{seed}", String(index + 1)),
    }));
  });
  return files.map((file) => {
    const { label, path } = file;
    if (label === undefined) return { label: parse(path).name, path };
    const repeats = files.filter((other) => other.label === label);
    return { label, path, seed: repeats.length > 1 ? repeats.indexOf(file) + 1 : undefined };
  });
}

export async function testSetFor(
  context: Context,
  name: string,
  protocol: Protocol,
): Promise<TestSet> {
  const dataset = await datasetNamed(context.database.pool, name);
  return currentTestSet(context, dataset, protocol);
}
