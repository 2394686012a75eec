import { escape, unescape } from "node:querystring";
import { bisect } from "../../basics/bisect.ts";
import { rankLinksTask } from "../../compute/trails/subset-tasks.ts";
import type { Study } from "../../compute/trails/study.ts";
import type { TrailsTransitionCountsArgs } from "../../generated/graphql/index.ts";
import { compareLinks, countedLinkAt, type CountedLink } from "../../trails/link-ranking.ts";
import { findPage } from "../../trails/pages.ts";
import type { Context } from "../context.ts";
import type { PageInfoSource } from "../entities/connection.ts";
import { cursorOf, parseCursor, type CursorScope } from "../entities/cursor.ts";
import { subsetFilter } from "./arguments.ts";
import { pageOfStudy, requirePage, type PageSource } from "./page-source.ts";

interface TransitionCount {
  readonly source: PageSource;
  readonly target: PageSource;
  readonly count: number;
}

export interface TransitionCountConnectionSource {
  readonly nodes: readonly TransitionCount[];
  readonly edges: readonly { readonly cursor: string; readonly node: TransitionCount }[];
  readonly pageInfo: PageInfoSource;
  readonly totalCount: number;
}

const DEFAULT_PAGE_SIZE = 20;

/** A cursor holds a pair's count and paths, so it keeps its place when requests are added. */
export async function transitionCounts(
  study: Study,
  args: Partial<TrailsTransitionCountsArgs>,
  context: Context,
): Promise<TransitionCountConnectionSource> {
  const { trails, names } = study;
  const stateAt = async (path?: string | null): Promise<number | undefined> =>
    path == null
      ? undefined
      : findPage(trails.states.pages, await requirePage(context, study, path));
  const ends = { source: await stateAt(args.source), target: await stateAt(args.target) };
  const filter = subsetFilter(args);
  const ranked = await study.remember(
    rankLinksTask,
    async () => ({ ...(await study.subset(filter)), ...ends }),
    JSON.stringify([filter, ends, study.settings]),
  );
  const totalCount = ranked.link.length;
  const scope: CursorScope = {
    table: "transition counts",
    datasetId: study.dataset.id,
    order: "count",
  };

  let start = 0;
  if (args.after != null) {
    const after = await linkOfCursor(context, study, args.after, scope);
    start = bisect(
      0,
      totalCount,
      (index) => compareLinks(names, countedLinkAt(trails, ranked, index), after) <= 0,
    );
  }
  const length = Math.min(args.first ?? DEFAULT_PAGE_SIZE, totalCount - start);
  const edges = Array.from({ length }, (_, offset) => {
    const { source, target, count } = countedLinkAt(trails, ranked, start + offset);
    const node = { source: pageOfStudy(study, source), target: pageOfStudy(study, target), count };
    const value = `${escape(node.source.path)} ${escape(node.target.path)}`;
    return { node, cursor: cursorOf(scope, { id: count, value }) };
  });
  const pageInfo: PageInfoSource = {
    hasPreviousPage: () => start > 0,
    hasNextPage: () => start + length < totalCount,
    startCursor: () => edges.at(0)?.cursor ?? null,
    endCursor: () => edges.at(-1)?.cursor ?? null,
  };
  return { nodes: edges.map(({ node }) => node), edges, pageInfo, totalCount };
}

async function linkOfCursor(
  context: Context,
  study: Study,
  cursor: string,
  scope: CursorScope,
): Promise<CountedLink> {
  const { id: count, value } = parseCursor(cursor, scope, {
    column: "paths",
    field: "paths",
    type: "text",
  });
  const [source = "", target = ""] = String(value)
    .split(" ")
    .map((path) => unescape(path));
  return {
    source: await requirePage(context, study, source),
    target: await requirePage(context, study, target),
    count,
  };
}
