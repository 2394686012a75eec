import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { GET, NO_METHOD, NO_STATUS, PLACES, type Navigation } from "./navigation.ts";
import { hasTagCloud } from "./listings.ts";
import { NAMED, NONE } from "./pages.ts";
import type { StateSettings } from "./settings.ts";

/** Why a request is no transition, in the order in which the filters apply. */
const REQUEST_FILTERS = {
  METHOD: "not a GET",
  STATUS: "status other than 200 or 304",
  ANONYMOUS: "nobody logged in",
  SPAMMER: "made by a spammer",
  NO_REFERER: "no referer",
  EXTERNAL_REFERER: "referer on another site",
  NOT_A_PAGE: "referer or target is not a page",
  EMPTY_TAG_CLOUD: "referer or target has an empty tag cloud",
} as const;

export type RequestFilter = keyof typeof REQUEST_FILTERS;

export interface FunnelStep {
  readonly filter: RequestFilter;
  readonly reason: string;
  readonly removed: number;
  readonly remaining: number;
}

export interface Funnel {
  readonly requests: number;
  readonly steps: readonly FunnelStep[];
}

/** The requests that are transitions (FolkTrails, section 5), and what became of the others. */
export function filterRequests(
  folksonomy: Folksonomy,
  navigation: Navigation,
  settings: StateSettings,
): { kept: Int32Array; funnel: Funnel } {
  const passes = conditions(folksonomy, navigation, settings);
  const requests = navigation.requests.user.length;
  const kept = new Int32Array(requests);
  for (let request = 0; request < requests; request++) kept[request] = request;
  let remaining = requests;
  const steps = (Object.keys(REQUEST_FILTERS) as RequestFilter[]).map((filter) => {
    const [before, isKept] = [remaining, passes[filter]];
    remaining = 0;
    for (let index = 0; index < before; index++) {
      if (isKept(kept[index])) kept[remaining++] = kept[index];
    }
    return { filter, reason: REQUEST_FILTERS[filter], removed: before - remaining, remaining };
  });
  return { kept: kept.subarray(0, remaining), funnel: { requests, steps } };
}

function conditions(
  folksonomy: Folksonomy,
  { pages, requests, isSpammer }: Navigation,
  { includeAnonymous, minTagUses }: StateSettings,
): Record<RequestFilter, (request: number) => boolean> {
  const { user, method, status, referer, target } = requests;
  const hasCloud = hasTagCloud(folksonomy, pages, minTagUses);
  const canBeState = (page: number): boolean => hasCloud[page] === 1 || pages.type[page] === NAMED;
  // An access log always has methods and a place for the user. Other files may have neither.
  const tablesNameUsers = user.some((id, request) => id !== NONE && method[request] === NO_METHOD);
  const lacksUserColumn = (request: number): boolean =>
    !tablesNameUsers && method[request] === NO_METHOD;
  return {
    METHOD: (request) => method[request] === GET || method[request] === NO_METHOD,
    STATUS: (request) =>
      status[request] === 200 || status[request] === 304 || status[request] === NO_STATUS,
    ANONYMOUS: (request) => user[request] !== NONE || includeAnonymous || lacksUserColumn(request),
    SPAMMER: (request) => user[request] === NONE || isSpammer[user[request]] !== 1,
    NO_REFERER: (request) => referer[request] !== PLACES.none,
    EXTERNAL_REFERER: (request) => referer[request] !== PLACES.external,
    NOT_A_PAGE: (request) => referer[request] >= 0 && target[request] >= 0,
    EMPTY_TAG_CLOUD: (request) => canBeState(referer[request]) && canBeState(target[request]),
  };
}

const REMEDIES: Partial<Record<RequestFilter, string>> = {
  ANONYMOUS: "To count visitors who are not logged in, set includeAnonymous.",
  NO_REFERER: "The log must be in the combined format, which records referers.",
  EXTERNAL_REFERER: "Check the site's host that was given on import.",
  NOT_A_PAGE: "Give the site's own routes on import.",
  EMPTY_TAG_CLOUD: "Import the posts that these pages list.",
};

/** Says why a funnel left no transitions, and what to do about it. */
export function explainEmptyFunnel({ requests, steps }: Funnel): string {
  if (requests === 0) {
    return "This data set has no requests. Import an access log, a request table or trails.";
  }
  const active = steps.filter(({ removed }) => removed > 0);
  const causes = active.map(({ reason, removed }) => `${reason}: ${removed}`).join("; ");
  const remedy = REMEDIES[active[active.length - 1].filter] ?? "";
  return `None of the ${requests} requests is a transition (${causes}). ${remedy}`.trimEnd();
}
