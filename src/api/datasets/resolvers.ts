import type { Resolvers } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import { globalId } from "../../store/reading/global-id.ts";
import { countStatistics } from "../../store/reading/statistics.ts";
import { findDatasetTogether } from "./find-together.ts";

export type DatasetSource = Dataset;

export const resolvers: Resolvers = {
  Query: {
    datasets: async (_, __, { database }) =>
      (await database.prisma()).dataset.findMany({ orderBy: { name: "asc" } }),
    dataset: (_, { name }, { database }) => findDatasetTogether(database, name),
  },
  Dataset: {
    id: ({ id }) => globalId("Dataset", id, 0),
    statistics: ({ id, version }, _, context) =>
      context.cache.remember(`${id}@${version} statistics`, context, () =>
        countStatistics(context.database.pool, id),
      ),
  },
};
