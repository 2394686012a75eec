import { pick } from "../basics/pick.ts";
import { offsetsOfGroups, rowCount, type Rows } from "../basics/rows.ts";
import { shared, type Column, type ColumnType } from "../basics/shared-arrays.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { filterRequests, type Funnel } from "./funnel.ts";
import { NO_STEP, type Navigation } from "./navigation.ts";
import { numberPairs } from "./number-pairs.ts";
import { NONE } from "./pages.ts";
import { sessionsOf } from "./sessions.ts";
import type { StateSettings } from "./settings.ts";
import { selectStates, type States } from "./states.ts";
import { visitorsOfRequests } from "./visitor-ids.ts";

/** The distinct pairs of states that were observed: for each source, its targets. */
export interface Links extends Rows {
  /** Indexed by link. */
  readonly source: Int32Array;
  /** For each link: its transitions. */
  readonly count: Float64Array;
}

export interface Transitions {
  readonly link: Int32Array;
  /** How many equal transitions each stands for. */
  readonly count: Int32Array;
  /** See `visitor-ids.ts`. */
  readonly visitor: Int32Array;
  readonly time: Float64Array;
  /** `NONE` and `NO_STEP` where the order of transitions is not known. */
  readonly trail: Int32Array;
  readonly step: Int32Array;
  /** A position in `linkTypes`, or `NONE`. */
  readonly linkType: Int32Array;
  readonly linkTypes: readonly string[];
}

/** A request log reduced to what FolkTrails studies. */
export interface Trails {
  readonly states: States;
  readonly links: Links;
  readonly transitions: Transitions;
  /** For each trail, its transitions in order. */
  readonly byTrail: Rows;
  readonly funnel: Funnel;
}

export function findTrails(
  folksonomy: Folksonomy,
  navigation: Navigation,
  settings: StateSettings,
): Trails {
  const { requests } = navigation;
  const { kept, referer, funnel } = filterRequests(folksonomy, navigation, settings);
  const ofKept = <T extends Column>(column: T): T =>
    pick(column, kept, shared(column.constructor as ColumnType<T>, kept.length));

  const [sources, targets] = [pick(referer, kept), pick(requests.target, kept)];
  const isState = navigation.isListed.slice();
  for (let index = 0; index < kept.length; index++) {
    isState[sources[index]] = isState[targets[index]] = 1;
  }
  const { states, stateOfPage } = selectStates(
    folksonomy,
    navigation,
    isState,
    settings.minTagUses,
  );
  for (const pages of [sources, targets]) pick(stateOfPage, pages, pages);

  const count = ofKept(requests.count);
  const { links, link } = observedLinks(sources, targets, count, states.pageOfState.length);
  const transitions: Transitions = {
    link,
    count,
    visitor: visitorsOfRequests(folksonomy, requests, kept),
    time: ofKept(requests.time),
    trail: ofKept(requests.trail),
    step: ofKept(requests.step),
    linkType: ofKept(requests.linkType),
    linkTypes: requests.linkTypes,
  };
  const byTrail = numberTrails(transitions, 60 * settings.maxPauseMinutes);
  return { states, links, transitions, byTrail, funnel };
}

function observedLinks(
  sources: Int32Array,
  targets: Int32Array,
  counts: Int32Array,
  stateCount: number,
): { links: Links; link: Int32Array } {
  const { pair: link, source, target } = numberPairs(sources, stateCount, targets, stateCount);
  const count = shared(Float64Array, source.length);
  for (let index = 0; index < link.length; index++) count[link[index]] += counts[index];
  const offsets = offsetsOfGroups(source, stateCount);
  return { links: { offsets, values: target, source, count }, link };
}

/**
 * Fills in each transition's trail and step. A trail that a file gave stays whole. Other transitions
 * are cut into trails visitor by visitor, at long pauses.
 */
function numberTrails(transitions: Transitions, maxPause: number): Rows {
  const { trail, step, visitor, time, count } = transitions;
  const firstVisitor = trail.reduce((most, given) => Math.max(most, given), NONE) + 1;
  const walkers = trail.map((given, transition) => {
    // A row with a count does not say in which order its transitions were made.
    if (count[transition] !== 1) return NONE;
    if (given !== NONE) return given;
    return visitor[transition] === NONE ? NONE : firstVisitor + visitor[transition];
  });
  const maxPauseOf = (walker: number): number => (walker < firstVisitor ? Infinity : maxPause);
  const byTrail = sessionsOf(walkers, time, maxPauseOf);

  trail.fill(NONE);
  const { offsets, values } = byTrail;
  for (let number = 0; number < rowCount(byTrail); number++) {
    const [first, end] = [offsets[number], offsets[number + 1]];
    if (step[values[first]] !== NO_STEP) {
      values.subarray(first, end).sort((left, right) => step[left] - step[right] || left - right);
    }
    for (let next = first; next < end; next++) {
      trail[values[next]] = number;
      if (step[values[next]] === NO_STEP) step[values[next]] = next - first + 1;
    }
  }
  return byTrail;
}
