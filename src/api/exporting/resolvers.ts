import { requireCount } from "../../basics/refuse.ts";
import { currentTestSet } from "../../compute/evaluation/current-test-set.ts";
import type { Download } from "../../exporting/downloads.ts";
import { requireTableFormat } from "../../exporting/export-file.ts";
import { namingWith } from "../../exporting/pseudonyms.ts";
import { meanTable, testPostTable } from "../../exporting/result-tables.ts";
import { splitTable } from "../../exporting/split-table.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { protocolFrom } from "../evaluation/arguments.ts";
import { requireAtMost } from "../limits/limits.ts";
import { subsetFilter } from "../trails/arguments.ts";
import { exportOf, exportSelection, exportTable, exportTrails, pagesOf } from "./exports.ts";
import { DOWNLOADS } from "./http-routes.ts";

export type DownloadSource = Download;

const MAX_NEIGHBOURS = 1000;
const MAX_LIST_LENGTH = 100;

export const resolvers: Resolvers = {
  Dataset: { export: exportOf },
  Export: {
    assignments: (source, args, context) =>
      exportSelection(context, source, { content: "assignments", ...args }),
    posts: (source, args, context) =>
      exportSelection(context, source, { content: "posts", ...args }),
    requests: (source, args, context) =>
      exportSelection(context, source, { content: "requests", ...args }),
    users: (source, args, context) =>
      exportSelection(context, source, { content: "users", ...args }),

    transitions: (source, args, context) =>
      exportTrails(context, source, "transitions", args, (tables) =>
        tables.transitions(subsetFilter(args)),
      ),
    transitionCounts: (source, args, context) =>
      exportTrails(context, source, "transition-counts", args, (tables) =>
        tables.transitionCounts(subsetFilter(args)),
      ),
    tagClouds: (source, args, context) =>
      exportTrails(context, source, "tag-clouds", args, async (tables, data) =>
        tables.tagClouds(await pagesOf(context, data, args)),
      ),
    similarities(source, args, context) {
      requireCount("neighbours", args.neighbours);
      requireAtMost("neighbours", args.neighbours, MAX_NEIGHBOURS);
      return exportTrails(context, source, "similarities", args, async (tables, data) =>
        tables.similarities(await pagesOf(context, data, args), args.neighbours),
      );
    },

    async split(source, { side, byTag, ...args }, context) {
      const protocol = protocolFrom(args);
      const { training, tests } = await currentTestSet(
        context,
        source.dataset,
        protocol,
        args.validation,
      );
      const posts = side === "TEST" ? tests : training.posts;
      const options = { ...source.options, rows: byTag ? "assignments" : "posts" } as const;
      const table = splitTable(training.vocabulary, posts, options, context);
      return exportTable(context, source, side.toLowerCase(), table);
    },
  },
  Evaluation: {
    async export(evaluation, { rows, k, ...options }, context) {
      requireAtMost("An export's k", k, MAX_LIST_LENGTH);
      requireTableFormat(options, "results");
      const { dataset, snapshot } = evaluation;
      const outcome = await evaluation.upTo(k);
      const source = exportOf({ ...dataset, version: snapshot.version }, options);
      const table =
        rows === "MEANS"
          ? meanTable(outcome, k, context)
          : testPostTable(outcome, k, namingWith(options.pseudonymKey), context);
      return exportTable(context, source, "results", table);
    },
  },
  Download: {
    url: ({ token }) => `${DOWNLOADS}/${token}`,
    bytes: (download) => ("file" in download ? download.file.bytes : undefined),
  },
};
