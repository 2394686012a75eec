import { indexesWhere } from "../basics/indexes-where.ts";
import { groupPositions, offsetsOfGroups, type Rows } from "../basics/rows.ts";
import { shared, sharedCopy } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { filterRequests, type Funnel } from "./funnel.ts";
import { matricesOverStates, type StateMatrices } from "./matrices.ts";
import type { Navigation } from "./navigation.ts";
import { comparePages, NONE, pageAt, selectPages, type Pages } from "./pages.ts";
import type { StateSettings } from "./settings.ts";

/** The states of the Markov chain, and what hypotheses may know about them besides the posts. */
export interface States extends StateMatrices {
  /** In the order of `comparePages`. */
  readonly pages: Pages;
  readonly minTagUses: number;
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
  const states: States = {
    pages: selectPages(pages, pageOfState),
    minTagUses: settings.minTagUses,
    ...matricesOverStates(navigation, stateOfPage, count),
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
