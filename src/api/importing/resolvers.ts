import { FolkscopeError } from "../../basics/errors.ts";
import { cleanName } from "../../formats/reading/clean-text.ts";
import type { PostRecord } from "../../formats/records.ts";
import type {
  ColumnInput,
  ImportOptions as OptionsInput,
  Resolvers,
} from "../../generated/graphql/index.ts";
import type { FileDescription } from "../../importing/describe-files.ts";
import type { Input } from "../../importing/find-files.ts";
import type { ImportOptions } from "../../importing/import-files.ts";
import { changeDataset, type DatasetChange } from "../../store/change-dataset.ts";
import { deleteMatrix } from "../../store/editing/delete-matrix.ts";
import { cleaned } from "../writes/clean-input.ts";
import { matrices } from "./matrices.ts";
import { reportInPlainWords } from "./plain-words.ts";
import { Upload } from "./upload.ts";

export type ImportedPostSource = PostRecord;
export type FileDescriptionSource = FileDescription;

export const resolvers: Resolvers = {
  Upload,
  Query: {
    importFormats: async () => [...(await import("../../formats/registry.ts")).FORMAT_NAMES],
    async describeFiles(_, { files, encoding }, context) {
      const { describeOnThread } = await import("../../importing/import-files.ts");
      return describeOnThread(files as Input[], { encoding: encoding ?? undefined }, context);
    },
  },
  Mutation: {
    importFiles(_, { dataset, files, options }, context) {
      const { plainWords, ...others } = options ?? {};
      const report = import("../../importing/import-files.ts").then(({ importFiles }) =>
        importFiles(context.database, dataset, files as Input[], importOptions(others), context),
      );
      return plainWords ? reportInPlainWords(report) : report;
    },
    deleteMatrix(_, args, { database, signal }) {
      const name = cleaned("name", () => cleanName("matrix name", args.name));
      const remove = (change: DatasetChange): Promise<number> => deleteMatrix(change, name);
      return changeDataset(database, args.dataset, "existing", remove, signal);
    },
  },
  Trails: { matrices },
  ImportedPost: {
    postedAt: ({ time }) => (time === undefined ? null : new Date(Math.round(time * 1000))),
  },
};

function importOptions({
  columns,
  userShare,
  seed,
  since,
  until,
  ...others
}: OptionsInput): ImportOptions {
  if (seed != null && userShare == null) {
    throw new FolkscopeError("BAD_USER_INPUT", "--seed would have no effect without --user-share.");
  }
  return {
    ...Object.fromEntries(Object.entries(others).filter(([, value]) => value !== null)),
    columns: columns?.length ? columnsByRole(columns) : undefined,
    userSample: userShare == null ? undefined : { share: userShare, seed: seed ?? 1 },
    since: since ? since.getTime() / 1000 : undefined,
    until: until ? until.getTime() / 1000 : undefined,
  };
}

function columnsByRole(columns: readonly ColumnInput[]): Record<string, string[]> {
  const byRole = new Map<string, Set<string>>();
  for (const { role: given, column } of columns) {
    // A matrix's source is read as a request's referer is.
    const role = given === "source" ? "referer" : given;
    byRole.set(role, (byRole.get(role) ?? new Set()).add(column));
  }
  return Object.fromEntries(Array.from(byRole, ([role, names]) => [role, [...names]]));
}
