import { FolkscopeError } from "../../basics/errors.ts";
import { cleanName } from "../../formats/reading/clean-text.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { changeDataset, type DatasetChange } from "../../store/change-dataset.ts";
import type { Dataset } from "../../store/datasets.ts";
import { deleteDataset } from "../../store/editing/delete-dataset.ts";
import { eraseUser, type Erasure } from "../../store/editing/erase-user.ts";
import { mergeTags, renameTag, requirePosted } from "../../store/editing/merge-tags.ts";
import { writeRecords } from "../../store/editing/write-records.ts";
import { USERS } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { findEntity } from "../entities/load-entity.ts";
import type { TagSource, UserSource } from "../entities/sources.ts";
import { cleaned, cleanedList, tagName, userRecord } from "./clean-input.ts";
import { createDataset, derive, recordRequests } from "./dataset-mutations.ts";
import { postMutations } from "./post-mutations.ts";

export type ErasureSource = Erasure;

export const resolvers: Resolvers = {
  Mutation: {
    createDataset: (_, args, context) => createDataset(context, args),
    deriveDataset: (_, args, context) => derive(context, args),
    deleteDataset: (_, { name }, { database, signal }) => deleteDataset(database, name, signal),

    ...postMutations,

    recordRequests: (_, args, context) => recordRequests(context, args),
    async setUserAttributes(_, args, context) {
      const user = userRecord(args);
      const dataset = await changeDataset(context.database, args.dataset, "existing", (change) =>
        writeRecords(change, [user]).then((): Dataset => change.dataset),
      );
      return (await findEntity(context, dataset, USERS, "name", user.name)) as UserSource;
    },

    renameTag(_, args, context) {
      const from = cleaned("from", () => tagName(args.from));
      const to = cleaned("to", () => tagName(args.to));
      return changeTag(context, args.dataset, [from], to, (change) => renameTag(change, from, to));
    },
    mergeTags(_, args, context) {
      const tags = cleanedList("tags", args.tags, tagName);
      const into = cleaned("into", () => tagName(args.into));
      return changeTag(context, args.dataset, tags, into, (change) =>
        mergeTags(change, tags, into),
      );
    },

    async eraseUser(_, args, { database, scopes }) {
      const user = cleaned("user", () => cleanName("user name", args.user));
      const erasures = await eraseUser(database, args.dataset, user);
      // Saying that a user with no posts was found would reveal that they have visited the site.
      const mayKnow = scopes.has("RESEARCH");
      const told = erasures.filter(({ posts }) => mayKnow || posts > 0);
      if (told.length > 0) return told;
      const problem = mayKnow ? "" : " with posts. Anything else under that name has been erased";
      throw new FolkscopeError("NOT_FOUND", `There is no user ${JSON.stringify(user)}${problem}.`);
    },
  },
};

function changeTag(
  { database, scopes, signal }: Context,
  dataset: string,
  sources: readonly string[],
  name: string,
  work: (change: DatasetChange) => Promise<number>,
): Promise<TagSource> {
  return changeDataset(
    database,
    dataset,
    "existing",
    async (change) => {
      if (!scopes.has("RESEARCH")) await requirePosted(change, sources);
      return { dataset: change.dataset, id: await work(change), name };
    },
    signal,
  );
}
