import { METRIC_NAMES, metricNamed } from "../../basics/ranking-metrics.ts";
import type { Findings } from "../../evaluation/findings.ts";
import { mean, metricsOfHits } from "../../evaluation/hits.ts";
import { methodsOf, metricsOverSeeds } from "../../evaluation/methods.ts";
import type { TableColumn } from "../table.ts";
import { RECOMMENDER, type TableBody, type TableOptions } from "./table-options.ts";
import { seedNotes, titleOf } from "./wording.ts";

const MEBIBYTE = 2 ** 20;

export function metricColumns(k?: number): TableColumn[] {
  return METRIC_NAMES.map((metric) => ({ title: titleOf({ metric, k }), digits: 3 }));
}

export function lengthsUpTo(most: number): number[] {
  return Array.from({ length: most }, (_, index) => index + 1);
}

export function curvesTable(findings: Findings, { k: most }: TableOptions): TableBody {
  return {
    columns: [RECOMMENDER, { title: "k" }, ...metricColumns()],
    rows: methodsOf(findings.results).flatMap((method) =>
      lengthsUpTo(most).map((k) => {
        const { means, deviations } = metricsOverSeeds(method, k);
        const cells = METRIC_NAMES.map((name) =>
          deviations ? { value: means[name], deviation: deviations[name] } : means[name],
        );
        return [method.label, k, ...cells];
      }),
    ),
    notes: seedNotes(findings),
  };
}

/** One value in a row, as R and pandas want it: every metric, for each seed and length of list. */
export function longTable({ results }: Findings, options: TableOptions): TableBody {
  const lengths = [...new Set([...lengthsUpTo(options.k), ...options.measures.map(({ k }) => k)])];
  return {
    columns: [
      RECOMMENDER,
      ...["Seed", "Metric", "k"].map((title) => ({ title })),
      { title: "Value", digits: 3 },
    ],
    rows: methodsOf(results).flatMap(({ label, repeats }) =>
      repeats.flatMap(({ seed, hits }) =>
        lengths.flatMap((k) => {
          const metrics = metricsOfHits(hits, k);
          return METRIC_NAMES.map((name) => [
            label,
            seed,
            metricNamed(name).title,
            k,
            metrics[name],
          ]);
        }),
      ),
    ),
  };
}

export function costsTable({ results }: Findings): TableBody {
  return {
    columns: [
      RECOMMENDER,
      ...["Training (s)", "Prediction (s)"].map((title) => ({ title, digits: 3 })),
      ...["Models (MiB)", "Working memory (MiB)"].map((title) => ({ title, digits: 1 })),
    ],
    rows: methodsOf(results).flatMap(({ label, repeats }) => {
      const all = repeats.flatMap(({ costs }) => costs ?? []);
      if (all.length === 0) return [];
      const row = [
        all.map((costs) => costs.trainingSeconds),
        all.map((costs) => costs.predictionSeconds),
        all.map((costs) => costs.modelBytes / MEBIBYTE),
        all.map((costs) => costs.workingBytes / MEBIBYTE),
      ];
      return [[label, ...row.map(mean)]];
    }),
    notes: [
      "The costs of one seed. A model that recommenders share counts in full for each of them.",
    ],
  };
}

export function searchTable({ results, searchedBy }: Findings): TableBody {
  const names = [...new Set(results.flatMap(({ chosen = {} }) => Object.keys(chosen)))];
  const score = searchedBy ? `Validation ${titleOf(searchedBy)}` : "Validation score";
  return {
    columns: [
      RECOMMENDER,
      ...names.map((title) => ({ title })),
      { title: score, digits: 4, best: "highest" },
    ],
    sectionColumns: 1,
    rows: methodsOf(results).flatMap(({ label, repeats }) => {
      // The repeats of a method usually share one search.
      const trials = new Map(
        repeats.flatMap(({ trials = [] }) => trials).map((trial) => [JSON.stringify(trial), trial]),
      );
      return Array.from(trials.values(), ({ settings, score }) => [
        label,
        ...names.map((name) => settings[name] ?? null),
        score,
      ]);
    }),
  };
}
