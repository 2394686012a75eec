import { unescape } from "node:querystring";
import { groupPositions, type WeightedRows } from "../basics/rows.ts";
import { shared } from "../basics/shared-arrays.ts";
import { Names } from "../folksonomy/names.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import type { BeliefCells, Navigation } from "./navigation.ts";
import { NAMED, NONE, pageAt, type Page, type Pages } from "./pages.ts";

export const LINK_GRAPH = "links";

const SHOWN_PAGES = 5;

/** How much of an imported matrix lies between states, and so takes part in a comparison. */
export interface Coverage {
  readonly cells: number;
  /** The cells whose source or target is no state. */
  readonly cellsWithoutState: number;
  /** The first few of those sources and targets. */
  readonly examples: readonly Page[];
}

/** The imported matrices, with states in place of pages. */
export interface StateMatrices {
  /** For each matrix, its positive cells between states. */
  readonly matrices: ReadonlyMap<string, WeightedRows>;
  readonly coverage: ReadonlyMap<string, Coverage>;
  /** For each state: its links in the link graph, also those with pages that are no states. */
  readonly indegree: Int32Array;
  readonly outdegree: Int32Array;
}

export function matricesOverStates(
  { pages, matrices }: Pick<Navigation, "pages" | "matrices">,
  stateOfPage: Int32Array,
  stateCount: number,
): StateMatrices {
  const stateOf = matrices.size > 0 ? withOtherSpellings(pages, stateOfPage) : stateOfPage;
  const each = <Result>(make: (cells: BeliefCells) => Result): Map<string, Result> =>
    new Map(Array.from(matrices, ([name, cells]) => [name, make(cells)]));
  return {
    matrices: each((cells) => betweenStates(cells, stateOf, stateCount)),
    coverage: each((cells) => coverageOf(cells, stateOf, pages)),
    indegree: degrees(matrices.get(LINK_GRAPH), "target", stateOf, stateCount),
    outdegree: degrees(matrices.get(LINK_GRAPH), "source", stateOf, stateCount),
  };
}

/** A matrix may call a state `Caf%C3%A9` that the trails call `Café`, or the reverse. */
function withOtherSpellings(pages: Pages, stateOfPage: Int32Array): Int32Array {
  const names = new Names(pages.names);
  const named = [...stateOfPage.keys()].filter((page) => pages.type[page] === NAMED);
  const others = named.filter((page) => stateOfPage[page] === NONE);
  if (others.length === 0) return stateOfPage;
  const decoded = (page: number): string =>
    normalizeName(unescape(names.nameOf(pages.subject[page])));
  const states = named.filter((page) => stateOfPage[page] !== NONE);
  const stateByName = new Map(states.map((page) => [decoded(page), stateOfPage[page]]));
  const stateOf = stateOfPage.slice();
  for (const page of others) stateOf[page] = stateByName.get(decoded(page)) ?? NONE;
  return stateOf;
}

function betweenStates(cells: BeliefCells, stateOf: Int32Array, count: number): WeightedRows {
  // Cells that do not count gather in one more row, which is never read.
  const sources = cells.source.map((page, cell) => {
    const counts = stateOf[page] !== NONE && stateOf[cells.target[cell]] !== NONE;
    return counts && cells.weight[cell] > 0 ? stateOf[page] : count;
  });
  const bySource = groupPositions(sources, count + 1);
  const offsets = shared(Int32Array, count + 1);
  const values = shared(Int32Array, bySource.offsets[count]);
  const weights = shared(Float64Array, values.length);
  const latestEntry = new Int32Array(count).fill(NONE);
  let end = 0;
  for (let source = 0; source < count; source++) {
    for (let next = bySource.offsets[source]; next < bySource.offsets[source + 1]; next++) {
      const cell = bySource.values[next];
      const target = stateOf[cells.target[cell]];
      // Two spellings of one pair are added up, as two rows of one file are.
      if (latestEntry[target] < offsets[source]) values[(latestEntry[target] = end++)] = target;
      weights[latestEntry[target]] += cells.weight[cell];
    }
    offsets[source + 1] = end;
  }
  return { offsets, values: values.subarray(0, end), weights: weights.subarray(0, end) };
}

function coverageOf({ source, target }: BeliefCells, stateOf: Int32Array, pages: Pages): Coverage {
  const shown = new Set<number>();
  let cellsWithoutState = 0;
  for (let cell = 0; cell < source.length; cell++) {
    const page = stateOf[source[cell]] === NONE ? source[cell] : target[cell];
    if (stateOf[page] !== NONE) continue;
    cellsWithoutState++;
    if (shown.size < SHOWN_PAGES) shown.add(page);
  }
  const examples = Array.from(shown, (page) => pageAt(pages, page));
  return { cells: source.length, cellsWithoutState, examples };
}

function degrees(
  graph: BeliefCells | undefined,
  end: "source" | "target",
  stateOf: Int32Array,
  stateCount: number,
): Int32Array {
  const links = shared(Int32Array, stateCount);
  graph?.[end].forEach((page, cell) => {
    if (stateOf[page] !== NONE && graph.weight[cell] > 0) links[stateOf[page]]++;
  });
  return links;
}
