import { fitMixture, type MixtureSettings } from "../../trails/analysis/fit-mixture.ts";
import { resampleRanking, visitorInfluence } from "../../trails/analysis/ranking-stability.ts";
import type { ResamplingSettings } from "../../trails/analysis/ranking-stability.ts";
import { sourceContributions } from "../../trails/analysis/source-contributions.ts";
import { visitorsOf } from "../../trails/analysis/visitors.ts";
import { evidenceCurves, selectTransitions } from "../../trails/compare-hypotheses.ts";
import { transitionStatistics } from "../../trails/compare-hypotheses.ts";
import type { Prediction, Selection } from "../../trails/compare-hypotheses.ts";
import { countTransitions } from "../../trails/counts.ts";
import { rankLinks } from "../../trails/link-ranking.ts";
import { PageNames } from "../../trails/pages.ts";
import type { Population } from "../../trails/subsets.ts";
import { transitionTest, type TransitionFilter } from "../../trails/transition-filter.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

/** A subset of transitions, as it is sent to a task. */
export interface SubsetInput extends Omit<Population, "folksonomy"> {
  readonly snapshot: Snapshot;
  readonly filter: TransitionFilter;
}

export interface Predicted {
  readonly predictions: readonly Prediction[];
}

function subsetTask<Input, Output>(
  name: string,
  run: (subset: Selection & Population, input: Input) => Output,
): Task<SubsetInput & Input, Output> {
  return defineTask({
    module: import.meta.url,
    lane: "heavy",
    name,
    run(input: SubsetInput & Input) {
      const population = { ...input, folksonomy: folksonomyOf(input.snapshot) };
      return run({ ...population, ...selectTransitions(population, input.filter) }, input);
    },
  });
}

export const statisticsTask = subsetTask("transition statistics", (subset) =>
  transitionStatistics(subset, subset),
);

export const curvesTask = subsetTask(
  "evidence curves",
  (subset, input: Predicted & { concentrations: readonly number[] }) =>
    evidenceCurves(subset, input.predictions, input.concentrations),
);

export const contributionsTask = subsetTask(
  "source contributions",
  (
    subset,
    { predictions, concentration, first }: Predicted & { concentration: number; first: number },
  ) => {
    const names = new PageNames(subset.folksonomy, subset.trails.states.pages);
    return sourceContributions(subset, predictions, concentration, names).slice(0, first);
  },
);

export const stabilityTask = subsetTask(
  "ranking stability",
  (subset, input: Predicted & ResamplingSettings) => {
    const visitors = visitorsOf(subset, subset.folksonomy.users, "Resampling");
    const influences = visitorInfluence(subset, visitors, input.predictions, input.concentration);
    return {
      hypotheses: resampleRanking(subset, visitors, input.predictions, input),
      visitors: visitors.users.length,
      decisiveVisitors: influences.filter(({ leadWithout }) => leadWithout < 0).length,
      influences,
    };
  },
);

export const mixtureTask = subsetTask("mixture", (subset, input: Predicted & MixtureSettings) => {
  const visitors = visitorsOf(subset, subset.folksonomy.users, "Scoring a mixture");
  return fitMixture(subset, visitors, input.predictions, input);
});

/** A listing may be empty, so this one accepts a subset with no transitions. */
export const rankLinksTask = defineTask({
  module: import.meta.url,
  lane: "heavy",
  name: "rank links",
  run(input: SubsetInput & { source?: number; target?: number }) {
    const { trails, source, target } = input;
    const folksonomy = folksonomyOf(input.snapshot);
    const passes = transitionTest({ ...input, folksonomy }, input.filter);
    const counts = countTransitions(trails, (transition) => {
      const link = trails.transitions.link[transition];
      if (source !== undefined && trails.links.source[link] !== source) return false;
      return (target === undefined || trails.links.values[link] === target) && passes(transition);
    });
    return rankLinks(trails, counts, new PageNames(folksonomy, trails.states.pages));
  },
});
