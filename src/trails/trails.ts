import { indexesWhere } from "../basics/indexes-where.ts";
import { groupPositions, offsetsOfGroups, type Rows, type WeightedRows } from "../basics/rows.ts";
import { shared, sharedCopy } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { filterRequests, type Funnel } from "./funnel.ts";
import type { BeliefCells, Navigation } from "./navigation.ts";
import { comparePages, NONE, pageAt, selectPages, type Pages } from "./pages.ts";
import type { StateSettings } from "./settings.ts";

/** The states of the Markov chain, and what hypotheses may know about them besides the posts. */
export interface States {
  /** In the order of `comparePages`. */
  readonly pages: Pages;
  readonly minTagUses: number;
  /** The imported matrices' positive cells between states. */
  readonly matrices: ReadonlyMap<string, WeightedRows>;
  /** By state: the links to it in the link graph, also from pages that are no states. */
  readonly indegree: Int32Array;
}

/** The distinct pairs of states that were observed: for each source, its targets. */
export interface Links extends Rows {
  /** By link. */
  readonly source: Int32Array;
  /** By link: its transitions. */
  readonly count: Int32Array;
}

export interface Transitions {
  readonly link: Int32Array;
  /** A user, or `NONE`. */
  readonly visitor: Int32Array;
  readonly time: Float64Array;
}

/** A request log reduced to what FolkTrails studies. */
export interface Trails {
  readonly states: States;
  readonly links: Links;
  readonly transitions: Transitions;
  readonly funnel: Funnel;
}

export const LINK_GRAPH = "links";

export function findTrails(
  folksonomy: Folksonomy,
  navigation: Navigation,
  settings: StateSettings,
): Trails {
  const { pages, requests } = navigation;
  const { kept, funnel } = filterRequests(folksonomy, navigation, settings);
  const isState = navigation.isListed.slice();
  for (const request of kept) isState[requests.referer[request]] = 1;
  for (const request of kept) isState[requests.target[request]] = 1;
  const pageOfState = indexesWhere(isState.length, (page) => isState[page] === 1).sort(
    (left, right) => comparePages(pageAt(pages, left), pageAt(pages, right)),
  );
  const stateOfPage = new Int32Array(isState.length).fill(NONE);
  pageOfState.forEach((page, state) => (stateOfPage[page] = state));

  const count = pageOfState.length;
  const { links, link } = distinctPairs(
    kept.map((request) => stateOfPage[requests.referer[request]]),
    kept.map((request) => stateOfPage[requests.target[request]]),
    count,
  );
  const [visitor, time] = [shared(Int32Array, kept.length), shared(Float64Array, kept.length)];
  kept.forEach((request, transition) => {
    visitor[transition] = requests.user[request];
    time[transition] = requests.time[request];
  });
  const matrices = new Map<string, WeightedRows>();
  for (const [name, cells] of navigation.matrices) {
    matrices.set(name, betweenStates(cells, stateOfPage, count));
  }
  const states: States = {
    pages: selectPages(pages, pageOfState),
    minTagUses: settings.minTagUses,
    matrices,
    indegree: countInlinks(navigation.matrices.get(LINK_GRAPH), stateOfPage, count),
  };
  return { states, links, transitions: { link, visitor, time }, funnel };
}

function distinctPairs(
  sources: Int32Array,
  targets: Int32Array,
  stateCount: number,
): { links: Links; link: Int32Array } {
  const link = shared(Int32Array, sources.length);
  const latestLinkTo = new Int32Array(stateCount).fill(NONE);
  const [linkSources, linkTargets]: number[][] = [[], []];
  for (const transition of groupPositions(sources, stateCount).values) {
    const target = targets[transition];
    if (
      latestLinkTo[target] === NONE ||
      linkSources[latestLinkTo[target]] !== sources[transition]
    ) {
      latestLinkTo[target] = linkTargets.push(target) - 1;
      linkSources.push(sources[transition]);
    }
    link[transition] = latestLinkTo[target];
  }
  const source = sharedCopy(Int32Array, linkSources);
  const offsets = offsetsOfGroups(source, stateCount);
  const count = shared(Int32Array, source.length);
  for (const observed of link) count[observed]++;
  return { links: { offsets, values: sharedCopy(Int32Array, linkTargets), source, count }, link };
}

function betweenStates(cells: BeliefCells, stateOfPage: Int32Array, count: number): WeightedRows {
  // Cells that do not count gather in one more row, which is then cut off.
  const sources = cells.source.map((page, cell) => {
    const counts = stateOfPage[page] !== NONE && stateOfPage[cells.target[cell]] !== NONE;
    return counts && cells.weight[cell] > 0 ? stateOfPage[page] : count;
  });
  const { offsets, values: order } = groupPositions(sources, count + 1);
  const values = shared(Int32Array, offsets[count]);
  const weights = shared(Float64Array, offsets[count]);
  for (let entry = 0; entry < values.length; entry++) {
    values[entry] = stateOfPage[cells.target[order[entry]]];
    weights[entry] = cells.weight[order[entry]];
  }
  return { offsets: offsets.subarray(0, count + 1), values, weights };
}

function countInlinks(
  graph: BeliefCells | undefined,
  stateOfPage: Int32Array,
  stateCount: number,
): Int32Array {
  const indegree = shared(Int32Array, stateCount);
  graph?.target.forEach((page, cell) => {
    if (stateOfPage[page] !== NONE && graph.weight[cell] > 0) indegree[stateOfPage[page]]++;
  });
  return indegree;
}
