import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { TrailsMatricesArgs } from "../../generated/graphql/index.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import { writeMatrixName } from "../../trails/hypotheses/write-hypothesis.ts";
import { pathOfPage } from "../../trails/page-paths.ts";
import { cursorOf, parseCursor, type CursorScope } from "../entities/cursor.ts";
import { connectionOf, type ListConnection } from "../entities/list-connection.ts";

interface BeliefMatrix {
  readonly name: string;
  readonly hypothesis: string;
  readonly cells: number;
  readonly cellsWithoutState: number;
  readonly pagesWithoutState: readonly string[];
}

export type BeliefMatrixConnectionSource = ListConnection<BeliefMatrix>;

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
  return connectionOf(edges, all.length - rest.length, all.length);
}
