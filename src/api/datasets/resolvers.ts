import { asWholeRead } from "../../compute/current-snapshot.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { listDatasets, type Dataset } from "../../store/datasets.ts";
import { globalId } from "../../store/reading/global-id.ts";
import { countStatistics } from "../../store/reading/statistics.ts";
import { findDatasetTogether } from "./find-together.ts";

export type DatasetSource = Dataset;

export const resolvers: Resolvers = {
  Query: {
    datasets: (_, __, { database }) => listDatasets(database),
    scopes: (_, __, { scopes }) => [...scopes],
    dataset: (_, { name }, { database }) => findDatasetTogether(database, name),
  },
  Dataset: {
    id: ({ id }) => globalId("Dataset", id, 0),
    statistics: (dataset, _, context) =>
      context.cache.remember(`${dataset.id}@${dataset.version} statistics`, context, () =>
        asWholeRead(() => countStatistics(context.database, dataset)),
      ),
  },
};
