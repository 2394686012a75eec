import { pick } from "../basics/pick.ts";
import { rowCount } from "../basics/rows.ts";
import { textAt } from "../basics/text-column.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { isAssetPath } from "./assets.ts";
import { hasTagCloud } from "./listings.ts";
import { BY_ROBOT, FOR_ASSET, GET, NO_METHOD, NO_STATUS, PLACES } from "./navigation.ts";
import type { Navigation, Requests } from "./navigation.ts";
import { NAMED, NONE, type Pages } from "./pages.ts";
import { sessionsOf } from "./sessions.ts";
import type { StateSettings } from "./settings.ts";
import { visitorsOfRequests } from "./visitor-ids.ts";

/** Why a request is no transition. */
const REQUEST_FILTERS = {
  METHOD: "not a GET",
  STATUS: "status other than 200 or 304",
  ROBOT: "made by a robot",
  ASSET: "a style sheet, script, image or other asset",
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

/** A row with a count is that many requests. */
export interface Funnel {
  readonly requests: number;
  readonly steps: readonly FunnelStep[];
  /** Whether anonymous visitors were counted. Unless a setting says so, that depends on the requests. */
  readonly includesAnonymous: boolean;
}

export interface FilteredRequests {
  /** The requests that are transitions. */
  readonly kept: Int32Array;
  /** For each request: its referer, which is inferred if the log has none. */
  readonly referer: Int32Array;
  readonly funnel: Funnel;
}

/** The requests that are transitions (FolkTrails, section 5), and what became of the others. */
export function filterRequests(
  folksonomy: Folksonomy,
  { pages, requests, isSpammer }: Navigation,
  settings: StateSettings,
): FilteredRequests {
  const { user, method, status, marks, target } = requests;
  const sieve = new Sieve(requests.count);
  const all = sieve.remaining;

  sieve.keep("METHOD", (request) => method[request] === GET || method[request] === NO_METHOD);
  sieve.keep("STATUS", (request) => {
    return status[request] === 200 || status[request] === 304 || status[request] === NO_STATUS;
  });
  sieve.keep("ROBOT", (request) => (marks[request] & BY_ROBOT) === 0);
  // Earlier releases stored a log's assets as pages. Only a log's requests have a method.
  const isAssetPage = assetPages(pages);
  const isAsset = (request: number, page: number): boolean =>
    method[request] !== NO_METHOD && page >= 0 && isAssetPage[page] === 1;
  sieve.keep("ASSET", (request) => {
    return (marks[request] & FOR_ASSET) === 0 && !isAsset(request, target[request]);
  });

  // Anonymous visitors count if nobody is logged in. Failed logins, filtered out above, do not count.
  const includesAnonymous =
    settings.includeAnonymous ?? sieve.kept.every((request) => user[request] === NONE);
  // An access log always has methods and a place for the user. Other files may have neither.
  const tablesNameUsers = user.some((id, request) => id !== NONE && method[request] === NO_METHOD);
  sieve.keep("ANONYMOUS", (request) => {
    const lacksUserColumn = !tablesNameUsers && method[request] === NO_METHOD;
    return user[request] !== NONE || includesAnonymous || lacksUserColumn;
  });
  sieve.keep("SPAMMER", (request) => user[request] === NONE || isSpammer[user[request]] !== 1);

  const referer = inferReferers(folksonomy, requests, sieve.kept, settings);
  sieve.keep("NO_REFERER", (request) => {
    return referer[request] !== PLACES.none && referer[request] !== PLACES.unknown;
  });
  sieve.keep("EXTERNAL_REFERER", (request) => referer[request] !== PLACES.external);
  sieve.keep("NOT_A_PAGE", (request) => {
    return referer[request] >= 0 && target[request] >= 0 && !isAsset(request, referer[request]);
  });

  // With no posts every cloud is empty, which then says nothing about a page.
  const hasCloud =
    folksonomy.postCount > 0 ? hasTagCloud(folksonomy, pages, settings.minTagUses) : undefined;
  const canBeState = (page: number): boolean =>
    !hasCloud || hasCloud[page] === 1 || pages.type[page] === NAMED;
  sieve.keep("EMPTY_TAG_CLOUD", (request) => {
    return canBeState(referer[request]) && canBeState(target[request]);
  });

  const funnel = { requests: all, steps: sieve.steps, includesAnonymous };
  return { kept: sieve.kept, referer, funnel };
}

/** Removes requests filter by filter, and counts how many each filter removed. */
class Sieve {
  kept: Int32Array;
  remaining: number = 0;
  readonly steps: FunnelStep[] = [];
  private readonly counts: Int32Array;

  constructor(counts: Int32Array) {
    this.counts = counts;
    this.kept = new Int32Array(counts.length);
    for (let request = 0; request < counts.length; request++) {
      this.kept[request] = request;
      this.remaining += counts[request];
    }
  }

  keep(filter: RequestFilter, passes: (request: number) => boolean): void {
    const { kept, counts } = this;
    let [length, removed] = [0, 0];
    for (let index = 0; index < kept.length; index++) {
      if (passes(kept[index])) kept[length++] = kept[index];
      else removed += counts[kept[index]];
    }
    this.kept = kept.subarray(0, length);
    this.remaining -= removed;
    const { remaining } = this;
    this.steps.push({ filter, reason: REQUEST_FILTERS[filter], removed, remaining });
  }
}

const SLASH = "/".charCodeAt(0);

/** For each page: 1 if it is named by the path of an asset. */
function assetPages({ type, subject, names: { texts } }: Pages): Uint8Array {
  return type.map((own, page) => {
    const isPath = own === NAMED && texts.bytes[texts.offsets[subject[page]]] === SLASH;
    return Number(isPath && isAssetPath(textAt(texts, subject[page])));
  });
}

/** Where a log has no referers, a page is reached from the visitor's page before it. */
function inferReferers(
  folksonomy: Folksonomy,
  requests: Requests,
  candidates: Int32Array,
  { maxPauseMinutes }: StateSettings,
): Int32Array {
  if (!requests.referer.includes(PLACES.unknown)) return requests.referer;
  const referer = requests.referer.slice();
  const forPages = candidates.filter((request) => requests.target[request] >= 0);
  const visitors = visitorsOfRequests(folksonomy, requests, forPages);
  const sessions = sessionsOf(visitors, pick(requests.time, forPages), () => 60 * maxPauseMinutes);
  for (let session = 0; session < rowCount(sessions); session++) {
    for (let next = sessions.offsets[session] + 1; next < sessions.offsets[session + 1]; next++) {
      const request = forPages[sessions.values[next]];
      const previous = forPages[sessions.values[next - 1]];
      if (referer[request] === PLACES.unknown) referer[request] = requests.target[previous];
    }
  }
  // A request that is not for a page should be counted as that, and not as one with no referer.
  for (const request of candidates) {
    const lacksPage = requests.target[request] < 0 && referer[request] === PLACES.unknown;
    if (lacksPage) referer[request] = PLACES.other;
  }
  return referer;
}

const REMEDIES: Partial<Record<RequestFilter, string>> = {
  ANONYMOUS: "To count visitors who are not logged in, set includeAnonymous.",
  NO_REFERER: "Nobody came from one page to another.",
  EXTERNAL_REFERER: "Check the site's host that was given on import.",
  NOT_A_PAGE:
    "Import the log into a new data set with the site's own routes, which the import suggests. " +
    "With the route /*, every path is a page.",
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
