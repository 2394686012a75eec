import type { PageInfoSource } from "./connection.ts";
import { cursorOf, parseCursor, type CursorScope } from "./cursor.ts";

export interface ListConnection<Node> {
  readonly nodes: readonly Node[];
  readonly edges: readonly { readonly cursor: string; readonly node: Node }[];
  readonly pageInfo: PageInfoSource;
  readonly totalCount: number;
}

/** The entries from `start` on of a list that is in memory. */
export function connectionOf<Node>(
  edges: ListConnection<Node>["edges"],
  start: number,
  totalCount: number,
): ListConnection<Node> {
  const pageInfo: PageInfoSource = {
    hasPreviousPage: () => start > 0,
    hasNextPage: () => start + edges.length < totalCount,
    startCursor: () => edges.at(0)?.cursor ?? null,
    endCursor: () => edges.at(-1)?.cursor ?? null,
  };
  return { nodes: edges.map(({ node }) => node), edges, pageInfo, totalCount };
}

/** A part of a short list, whose cursors are positions. */
export function partOfList<Node>(
  all: readonly Node[],
  { first, after }: { readonly first?: number | null; readonly after?: string | null },
  scope: CursorScope,
): ListConnection<Node> {
  const start = after == null ? 0 : parseCursor(after, scope).id + 1;
  const edges = all.slice(start, start + (first ?? all.length)).map((node, offset) => {
    return { node, cursor: cursorOf(scope, { id: start + offset, value: null }) };
  });
  return connectionOf(edges, start, all.length);
}
