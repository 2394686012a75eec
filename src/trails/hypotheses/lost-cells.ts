import { LINK_GRAPH, type StateMatrices } from "../matrices.ts";
import { groupsOf, partsOf } from "./expression.ts";
import { parseHypothesis } from "./parse-hypothesis.ts";

/** A sentence for each matrix in these hypotheses that has cells which no comparison can use. */
export function lostCells({ coverage }: StateMatrices, hypotheses: readonly string[]): string[] {
  const parts = hypotheses.flatMap((text) =>
    groupsOf(parseHypothesis(text, [...coverage.keys()])).flatMap(partsOf),
  );
  const isUsed = (name: string): boolean =>
    parts.some(
      (part) =>
        (part.kind === "matrix" || (part.kind === "basic" && name === LINK_GRAPH)) &&
        part.name === name,
    );
  return [...coverage].flatMap(([name, { cells, cellsWithoutState }]) => {
    if (cellsWithoutState === 0 || !isUsed(name)) return [];
    const share = `${cellsWithoutState.toLocaleString("en")} of the ${cells.toLocaleString("en")} cells`;
    return `${share} of the matrix "${name}" name a page that is no state, and are left out.`;
  });
}
