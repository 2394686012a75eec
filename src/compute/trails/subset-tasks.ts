import { indexesWhere } from "../../basics/indexes-where.ts";
import { fitMixture, type MixtureSettings } from "../../trails/analysis/fit-mixture.ts";
import { resampleRanking, visitorInfluence } from "../../trails/analysis/ranking-stability.ts";
import type { ResamplingSettings } from "../../trails/analysis/ranking-stability.ts";
import { sourceContributions } from "../../trails/analysis/source-contributions.ts";
import { visitorsOf } from "../../trails/analysis/visitors.ts";
import { chainOrders } from "../../trails/chain-orders.ts";
import { evidenceCurves, selectTransitions } from "../../trails/compare-hypotheses.ts";
import { transitionStatistics } from "../../trails/compare-hypotheses.ts";
import type { Prediction, Selection } from "../../trails/compare-hypotheses.ts";
import { countTransitions } from "../../trails/counts.ts";
import type { Conditional } from "../../trails/hypotheses/expression.ts";
import { joinGroups } from "../../trails/hypotheses/predict.ts";
import { rankLinks } from "../../trails/link-ranking.ts";
import { PageNames } from "../../trails/pages.ts";
import type { Population } from "../../trails/subsets.ts";
import { transitionTest, type TransitionFilter } from "../../trails/transition-filter.ts";
import { folksonomyOf, type Snapshot } from "../snapshot.ts";
import { defineTask, type Task } from "../task.ts";

const HEAVY = { module: import.meta.url, lane: "heavy" } as const;

/** A `Population`, as it is sent to a task. */
export interface PopulationInput extends Omit<Population, "folksonomy"> {
  readonly snapshot: Snapshot;
}

export interface SubsetInput extends PopulationInput {
  readonly filter: TransitionFilter;
}

interface Predicted {
  readonly predictions: readonly Prediction[];
}

export type PredictedSubset = SubsetInput & Predicted;

function populationOf(input: PopulationInput): Population {
  return { ...input, folksonomy: folksonomyOf(input.snapshot) };
}

/** A task on a subset, which refuses one with no transitions. */
function subsetTask<Input, Output>(
  name: string,
  run: (subset: Selection & Population, input: Input) => Output,
): Task<SubsetInput & Input, Output> {
  return defineTask({
    ...HEAVY,
    name,
    run(input: SubsetInput & Input) {
      const population = populationOf(input);
      return run({ ...population, ...selectTransitions(population, input.filter) }, input);
    },
  });
}

export const joinGroupsTask = defineTask({
  ...HEAVY,
  name: "groups",
  run: (input: PopulationInput & { conditional: Conditional; byGroup: readonly Float64Array[] }) =>
    joinGroups(populationOf(input), input.conditional, input.byGroup),
});

export const ordersTask = subsetTask("orders", (subset, { upTo }: { upTo: number }) =>
  chainOrders(subset, upTo),
);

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
  (subset, { predictions, options }: Predicted & { options: ResamplingSettings }) => {
    const visitors = visitorsOf(subset, subset.folksonomy.users, "Resampling");
    const influences = visitorInfluence(subset, visitors, predictions, options.concentration);
    return {
      hypotheses: resampleRanking(subset, visitors, predictions, options),
      visitors: visitors.ids.length,
      decisiveVisitors: influences.filter(({ leadWithout }) => leadWithout < 0).length,
      influences,
    };
  },
);

export const mixtureTask = subsetTask(
  "mixture",
  (subset, { predictions, options }: Predicted & { options: MixtureSettings }) => {
    const visitors = visitorsOf(subset, subset.folksonomy.users, "Scoring a mixture");
    return fitMixture(subset, visitors, predictions, options);
  },
);

// A listing may be empty, so these two accept a subset with no transitions.

export const listTransitionsTask = defineTask({
  ...HEAVY,
  name: "list transitions",
  run: (input: SubsetInput) =>
    indexesWhere(
      input.trails.transitions.link.length,
      transitionTest(populationOf(input), input.filter),
    ),
});

export const rankLinksTask = defineTask({
  ...HEAVY,
  name: "rank links",
  run(input: SubsetInput & { source?: number; target?: number }) {
    const { trails, source, target } = input;
    const population = populationOf(input);
    const passes = transitionTest(population, input.filter);
    const counts = countTransitions(trails, (transition) => {
      const link = trails.transitions.link[transition];
      if (source !== undefined && trails.links.source[link] !== source) return false;
      return (target === undefined || trails.links.values[link] === target) && passes(transition);
    });
    return rankLinks(trails, counts, new PageNames(population.folksonomy, trails.states.pages));
  },
});
