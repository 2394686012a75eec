import { escape, unescape } from "node:querystring";
import { bisect } from "../../basics/bisect.ts";
import { rankLinksTask } from "../../compute/trails/subset-tasks.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { TrailsTransitionCountsArgs } from "../../generated/graphql/index.ts";
import { compareLinks, countedLinkAt, type CountedLink } from "../../trails/link-ranking.ts";
import { findPage } from "../../trails/pages.ts";
import type { Context } from "../context.ts";
import { cursorOf, parseCursor, type CursorScope } from "../entities/cursor.ts";
import { connectionOf, type ListConnection } from "../entities/list-connection.ts";
import { subsetFilter } from "./arguments.ts";
import { sourceOfPage, requirePage, type PageSource } from "./page-source.ts";

interface TransitionCount {
  readonly source: PageSource;
  readonly target: PageSource;
  readonly count: number;
}

export type TransitionCountConnectionSource = ListConnection<TransitionCount>;

/** A cursor holds a pair's count and paths, so it keeps its place when requests are added. */
export async function transitionCounts(
  data: TrailData,
  args: TrailsTransitionCountsArgs,
  context: Context,
): Promise<TransitionCountConnectionSource> {
  const { trails, names } = data;
  const stateAt = async (path?: string | null): Promise<number | undefined> =>
    path == null
      ? undefined
      : findPage(trails.states.pages, await requirePage(context, data, path));
  const ends = { source: await stateAt(args.source), target: await stateAt(args.target) };
  const ranked = await data.ofSubset(rankLinksTask, subsetFilter(args), ends);
  const totalCount = ranked.cell.length;
  const scope: CursorScope = {
    table: "transition counts",
    datasetId: data.dataset.id,
    order: "count",
  };

  let start = 0;
  if (args.after != null) {
    const after = await linkOfCursor(context, data, args.after, scope);
    start = bisect(
      0,
      totalCount,
      (index) => compareLinks(names, countedLinkAt(trails, ranked, index), after) <= 0,
    );
  }
  const length = Math.min(args.first, totalCount - start);
  const edges = Array.from({ length }, (_, offset) => {
    const { source, target, count } = countedLinkAt(trails, ranked, start + offset);
    const node = { source: sourceOfPage(data, source), target: sourceOfPage(data, target), count };
    const value = `${count} ${escape(node.source.path)} ${escape(node.target.path)}`;
    return { node, cursor: cursorOf(scope, { id: 0, value }) };
  });
  return connectionOf(edges, start, totalCount);
}

async function linkOfCursor(
  context: Context,
  data: TrailData,
  cursor: string,
  scope: CursorScope,
): Promise<CountedLink> {
  const { value } = parseCursor(cursor, scope, {
    column: "paths",
    field: "paths",
    type: "text",
  });
  const [count, source = "", target = ""] = String(value)
    .split(" ")
    .map((path) => unescape(path));
  return {
    source: await requirePage(context, data, source),
    target: await requirePage(context, data, target),
    count: Number(count),
  };
}
