import { subsetStatistics } from "../../compute/trails/comparison.ts";
import type { Study } from "../../compute/trails/study.ts";
import type { Resolvers, UserResolvers } from "../../generated/graphql/index.ts";
import { supportedHypotheses } from "../../trails/hypotheses/requirements.ts";
import { isInClass, USER_CLASSES } from "../../trails/user-traits.ts";
import { openStudy, subsetFilter } from "./arguments.ts";
import { comparisonResolvers } from "./comparison-resolvers.ts";
import { pageResolvers } from "./page-resolvers.ts";
import { transitionCounts } from "./transition-counts.ts";

export type TrailsSource = Study;

function taggingMeasure(name: "tagResourceRatio" | "tagEntropy"): UserResolvers[typeof name] {
  return async ({ dataset, id }, _, context) =>
    known((await (await openStudy(context, dataset)).traits())[name].values[id]);
}

function known(value: number): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

export const resolvers: Resolvers = {
  ...pageResolvers,
  ...comparisonResolvers,
  Dataset: {
    ...pageResolvers.Dataset,
    ...comparisonResolvers.Dataset,
    trails: (dataset, { settings }, context) => openStudy(context, dataset, settings),
  },
  Trails: {
    states: ({ trails }) => trails.states.pages.type.length,
    requests: ({ trails }) => trails.funnel.requests,
    funnel: ({ trails }) => trails.funnel.steps,
    hypotheses: ({ trails }) =>
      trails.transitions.link.length > 0 ? supportedHypotheses(trails.states) : [],
    statistics: (study, args) => subsetStatistics(study, subsetFilter(args)),
    transitionCounts,
  },
  User: {
    ...pageResolvers.User,
    tagResourceRatio: taggingMeasure("tagResourceRatio"),
    tagEntropy: taggingMeasure("tagEntropy"),
    async usageDays({ dataset, id }, { settings }, context) {
      const study = await openStudy(context, dataset, settings);
      return known((await study.traits()).usageDays[id]);
    },
    async classes({ dataset, id }, { settings }, context) {
      const study = await openStudy(context, dataset, settings);
      const traits = await study.traits();
      return USER_CLASSES.filter((name) => isInClass(traits, study.settings, id, name));
    },
  },
};
