import type { PostRecord } from "../../formats/records.ts";
import type { ImportOptions as OptionsInput, Resolvers } from "../../generated/graphql/index.ts";
import type { Input } from "../../importing/find-files.ts";
import type { ImportOptions } from "../../importing/import-files.ts";
import { Upload } from "./upload.ts";

export type ImportedPostSource = PostRecord;

export const resolvers: Resolvers = {
  Upload,
  Mutation: {
    async importFiles(_, { dataset, files, options }, context) {
      const { importFiles } = await import("../../importing/import-files.ts");
      return importFiles(
        context.database,
        dataset,
        files as Input[],
        importOptions(options ?? {}),
        context,
      );
    },
  },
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
  return {
    ...Object.fromEntries(Object.entries(others).filter(([, value]) => value !== null)),
    columns: columns
      ? Object.fromEntries(columns.map(({ role, column }) => [role, column]))
      : undefined,
    userSample: userShare == null ? undefined : { share: userShare, seed: seed ?? 1 },
    since: since ? since.getTime() / 1000 : undefined,
    until: until ? until.getTime() / 1000 : undefined,
  };
}
