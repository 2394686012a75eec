import type { Resolvers } from "../../generated/graphql/index.ts";
import { changeDataset } from "../../store/change-dataset.ts";
import { deleteDataset } from "../../store/editing/delete-dataset.ts";

export const resolvers: Resolvers = {
  Mutation: {
    createDataset: (_, { name }, { database }) =>
      changeDataset(database, name, "new", async ({ dataset }) => dataset),
    deleteDataset: (_, { name }, { database }) => deleteDataset(database, name),
  },
};
