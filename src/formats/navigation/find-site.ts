import type { Reading } from "../reading/reading.ts";
import { survey, type Batches } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import {
  hasHost,
  isAddress,
  isPublicHost,
  ORIGIN,
  plainHost,
  SESSION_IN_PATH,
  Site,
} from "./site.ts";

const SURVEYED_REQUESTS = 5_000;
/** The likeliest host must have this many times the votes of the next. */
const CLEAR_LEAD = 5;
/** The host that the user named is refused if it has no vote and another host has this many. */
const VOTES_TO_CONTRADICT = 10;

export interface Addresses {
  readonly referer: string | undefined;
  readonly target: string;
  /** The virtual host, in a log that records it. */
  readonly host?: string;
}

/** The site that a file of requests is about: the one that is named, or else the one it shows. */
export async function findSite<Row>(
  reading: Reading,
  rows: Batches<Row>,
  addressesOf: (row: Row) => Addresses | undefined,
): Promise<Site> {
  const { surroundings, file } = reading;
  const { byAddress, byServer } = await votesByHost(rows, addressesOf);
  const isShownByAddresses = [...byAddress.values()].some((count) => count > 0);
  const votes = isShownByAddresses || byServer.size === 0 ? byAddress : byServer;
  const [[likeliest, most] = ["", 0], [, next] = ["", 0]] = [...votes].sort(
    ([, left], [, right]) => right - left,
  );
  const isClear = most > 0 && most >= CLEAR_LEAD * next;

  const named = surroundings.site;
  if (named === undefined && !isClear && votes.size > 0) {
    throw badFile(
      file,
      "its referers do not show which site it is from. Name the host with --site.",
    );
  }
  if (named !== undefined && !votes.has(named) && isClear && most >= VOTES_TO_CONTRADICT) {
    throw badFile(
      file,
      `no referer is on ${named}. If it is from ${likeliest}, say so with --site.`,
    );
  }
  if (isClear) surroundings.site ??= likeliest;
  if (surroundings.site) reading.tally.settings.set("site", surroundings.site);
  // Behind a proxy, the only server may have an inner name that no visitor sees.
  const hasInnerName = byServer.size === 1 && Boolean(byAddress.get(surroundings.site ?? ""));
  const innerName = hasInnerName ? [...byServer.keys()][0] : undefined;
  return new Site(surroundings.site, reading.options.routes, innerName);
}

/**
 * Counts the evidence for each host in the first requests. In `byAddress`, a host gets a vote for each
 * target on it. It also gets one for each referer on it whose path the log has requests for, which a
 * search engine's never has. `byServer` counts the virtual hosts that the requests were sent to.
 */
async function votesByHost<Row>(
  rows: Batches<Row>,
  addressesOf: (row: Row) => Addresses | undefined,
): Promise<Record<"byAddress" | "byServer", Map<string, number>>> {
  const byServer = new Map<string, number>();
  const requests: Addresses[] = [];
  const requested = new Set<string>();
  let namedPages = 0;
  await survey(rows, (row) => {
    const request = addressesOf(row);
    if (!request) return false;
    if (!isAddress(request.target))
      return ++namedPages >= SURVEYED_REQUESTS && requested.size === 0;
    if (requested.size < SURVEYED_REQUESTS) requested.add(barePath(request.target));
    const server = request.host ? plainHost(request.host) : "";
    if (server && isPublicHost(server) && byServer.size < SURVEYED_REQUESTS)
      byServer.set(server, (byServer.get(server) ?? 0) + 1);
    if (hasHost(request.referer ?? "") || hasHost(request.target)) requests.push(request);
    return requests.length >= SURVEYED_REQUESTS;
  });

  const votes = new Map<string, number>();
  const vote = (address: string, count: number): void => {
    if (hasHost(address))
      votes.set(plainHost(address), (votes.get(plainHost(address)) ?? 0) + count);
  };
  requested.delete("");
  for (const { referer = "", target } of requests) {
    vote(target, 1);
    vote(referer, Number(requested.has(barePath(referer))));
  }
  return { byAddress: votes, byServer };
}

function barePath(address: string): string {
  return address
    .replace(ORIGIN, "")
    .replace(SESSION_IN_PATH, "")
    .replace(/\/?(?:[?#].*)?$/s, "");
}
