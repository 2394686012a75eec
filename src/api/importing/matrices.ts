import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { TrailsMatricesArgs } from "../../generated/graphql/index.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import { writeMatrixName } from "../../trails/hypotheses/write-hypothesis.ts";
import { pathOfPage } from "../../trails/page-paths.ts";
import type { PageInfoSource } from "../entities/connection.ts";
import { cursorOf, parseCursor, type CursorScope } from "../entities/cursor.ts";

interface BeliefMatrix {
  readonly name: string;
  readonly hypothesis: string;
  readonly cells: number;
  readonly cellsWithoutState: number;
  readonly pagesWithoutState: readonly string[];
}

export interface BeliefMatrixConnectionSource {
  readonly nodes: readonly BeliefMatrix[];
  readonly edges: readonly { readonly cursor: string; readonly node: BeliefMatrix }[];
  readonly pageInfo: PageInfoSource;
  readonly totalCount: number;
}

/** The imported matrices by name, which is also what a cursor holds. */
export function matrices(
  { trails, names, dataset }: TrailData,
  { first, after, filter }: TrailsMatricesArgs,
): BeliefMatrixConnectionSource {
  const scope: CursorScope = { table: "matrices", datasetId: dataset.id, order: "name" };
  const sortKey = { column: "matrix", field: "name", type: "text" } as const;
  const previous = after == null ? "" : String(parseCursor(after, scope, sortKey).value);
  const all = [...trails.states.coverage]
    .filter(([name]) => filter?.names?.includes(name) ?? true)
    .sort(([left], [right]) => (left < right ? -1 : 1));
  const rest = all.filter(([name]) => name > previous);
  const edges = rest.slice(0, first).map(([name, { examples, ...counts }]) => {
    const paths = examples.map((page) => pathOfPage(routesOf(dataset), names.keyOf(page)));
    const node = { name, hypothesis: writeMatrixName(name), ...counts, pagesWithoutState: paths };
    return { node, cursor: cursorOf(scope, { id: 0, value: name }) };
  });
  const pageInfo: PageInfoSource = {
    hasPreviousPage: () => rest.length < all.length,
    hasNextPage: () => edges.length < rest.length,
    startCursor: () => edges.at(0)?.cursor ?? null,
    endCursor: () => edges.at(-1)?.cursor ?? null,
  };
  return { nodes: edges.map(({ node }) => node), edges, pageInfo, totalCount: all.length };
}
