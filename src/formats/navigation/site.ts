import type { PageKey } from "../../trails/page-key.ts";
import { pageOfPath } from "../../trails/page-paths.ts";
import { DEFAULT_ROUTES, type Routes } from "../../trails/routes.ts";
import type { Reading } from "../reading/reading.ts";
import { survey, type Batches } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { RequestRecord } from "../records.ts";
import { MAX_BYTES } from "../storable.ts";

const ORIGIN = /^(?:[a-z][a-z\d+.-]*:)?\/\/(?:[^/?#@]*@)?([^/?#]*)/i;
const SURVEYED_REQUESTS = 5_000;

/** A host in the one spelling that is compared: lower-case, with no scheme, port or `www.`. */
export function plainHost(address: string): string {
  const host = ORIGIN.exec(address)?.[1] ?? address.split("/", 1)[0];
  return host.toLowerCase().replace(/^www\.|\.?(?::\d+)?$/g, "");
}

export function isAddress(text: string): boolean {
  return text.startsWith("/") || ORIGIN.test(text);
}

/** Turns addresses into the pages of one site. Nothing else of an address is kept. */
export class Site {
  private readonly host: string | undefined;
  private readonly routes: Routes;
  /** The scheme and host with which most of the site's referers start. */
  private usualOrigin = "\n";

  constructor(host: string | undefined, routes: Routes = DEFAULT_ROUTES) {
    this.host = host;
    this.routes = routes;
  }

  hasHost(host: string): boolean {
    return this.host === undefined || plainHost(host) === this.host;
  }

  referer(address: string): RequestRecord["referer"] {
    if (address === "" || address === "-") return "none";
    return this.pageAt(address) ?? "external";
  }

  /** Nothing if the address is on another site. */
  pageAt(address: string): PageKey | "other" | undefined {
    const path = this.pathOf(address);
    if (path === undefined) return undefined;
    const page = pageOfPath(this.routes, path.startsWith("/") ? path : `/${path}`);
    return page && canStore(page, path) ? page : "other";
  }

  private pathOf(address: string): string | undefined {
    if (address.startsWith("/")) return address;
    if (address.startsWith(this.usualOrigin)) return address.slice(this.usualOrigin.length - 1);
    const origin = ORIGIN.exec(address)?.[0];
    if (origin === undefined || plainHost(origin) !== this.host) return undefined;
    this.usualOrigin = `${origin}/`;
    return address.slice(origin.length);
  }
}

/**
 * The site that a file of requests is about. If nobody has named it, it is the host whose referers
 * are paths that the file also has requests for, which is true of no search engine.
 */
export async function siteOf<Row>(
  reading: Reading,
  rows: Batches<Row>,
  addressesOf: (row: Row) => { referer: string; target: string } | undefined,
): Promise<Site> {
  const { surroundings, file } = reading;
  const requested = new Set<string>();
  const referers: { host: string; path: string }[] = [];
  const votes = new Map<string, number>();
  const vote = (host: string): unknown => votes.set(host, (votes.get(host) ?? 0) + 1);
  await survey(rows, (row) => {
    const { referer = "", target = "" } = addressesOf(row) ?? {};
    if (requested.size < SURVEYED_REQUESTS) requested.add(barePath(target));
    if (ORIGIN.test(referer)) referers.push({ host: plainHost(referer), path: barePath(referer) });
    else if (!referer.startsWith("/") && !ORIGIN.test(target)) return false;
    if (ORIGIN.test(target)) vote(plainHost(target));
    return referers.length >= SURVEYED_REQUESTS || requested.size >= SURVEYED_REQUESTS;
  });
  for (const { host, path } of referers) if (path !== "" && requested.has(path)) vote(host);
  const [likeliest, second] = [...votes].sort(([, left], [, right]) => right - left);
  const shown = likeliest && likeliest[1] >= 5 * (second?.[1] ?? 0) ? likeliest[0] : undefined;

  const known = surroundings.site;
  if (known === undefined && shown === undefined && (referers.length > 0 || votes.size > 0)) {
    throw badFile(
      file,
      "its referers do not show which site it is from. Name the host with --site.",
    );
  }
  const isEverNamed = votes.has(known ?? "") || referers.some(({ host }) => host === known);
  if (known !== undefined && shown !== undefined && !isEverNamed && likeliest[1] >= 10) {
    throw badFile(
      file,
      `no referer is on ${known}. It seems to be from another site: --site ${shown}.`,
    );
  }
  surroundings.site ??= shown;
  if (surroundings.site) reading.tally.settings.set("site", surroundings.site);
  return new Site(surroundings.site, reading.options.routes);
}

function barePath(address: string): string {
  return address.replace(ORIGIN, "").replace(/\/?(?:[?#].*)?$/s, "");
}

/** Scanners ask for paths that no name could be as long as. */
function canStore(page: PageKey, path: string): boolean {
  const fits = ([field, name]: [string, string]): boolean =>
    Buffer.byteLength(name) <= MAX_BYTES[field === "resource" ? "resource key" : "page name"];
  return path.isWellFormed() && (path.length < 100 || Object.entries(page).every(fits));
}
