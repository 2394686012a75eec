import type { Resolvers, UserResolvers } from "../../generated/graphql/index.ts";
import { isInClass, USER_CLASSES } from "../../trails/user-traits.ts";
import { openTrails } from "./arguments.ts";
import { comparisonResolvers } from "./comparison-resolvers.ts";
import { describedSubsetResolvers } from "./described-subsets.ts";
import { pageResolvers } from "./page-resolvers.ts";
import { trailsResolvers } from "./trails-resolvers.ts";

function taggingMeasure(name: "tagResourceRatio" | "tagEntropy"): UserResolvers[typeof name] {
  return async ({ dataset, id }, _, context) =>
    known((await (await openTrails(context, dataset)).traits())[name].values[id]);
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
    trails: (dataset, { settings }, context) => openTrails(context, dataset, settings),
  },
  Trails: trailsResolvers,
  DescribedSubset: describedSubsetResolvers,
  User: {
    ...pageResolvers.User,
    tagResourceRatio: taggingMeasure("tagResourceRatio"),
    tagEntropy: taggingMeasure("tagEntropy"),
    async usageDays({ dataset, id }, { settings }, context) {
      const data = await openTrails(context, dataset, settings);
      return known((await data.traits()).usageDays[id]);
    },
    async classes({ dataset, id }, { settings }, context) {
      const data = await openTrails(context, dataset, settings);
      const traits = await data.traits();
      return USER_CLASSES.filter((name) => isInClass(traits, data.settings, id, name));
    },
  },
};
