import { isAssetPath } from "../../trails/assets.ts";
import type { PageKey } from "../../trails/page-key.ts";
import { isExcluded, pageOfPath } from "../../trails/page-paths.ts";
import { DEFAULT_ROUTES, type Routes } from "../../trails/routes.ts";
import { MAX_PATH_LENGTH } from "../limits.ts";
import type { RequestRecord } from "../records.ts";
import { MAX_BYTES } from "../storable.ts";

/** A scheme and a host, or a host with a dot in it that a path follows. */
export const ORIGIN =
  /^(?:[a-z][a-z\d+.-]*:\/\/(?:[^/?#@]*@)?|(?=[\w-]+(?:\.[\w-]+)+(?::\d+)?\/))([^/?#]*)/i;

/** Java servers put the session's id into the path for a client that has no cookie yet. */
export const SESSION_IN_PATH: RegExp = /;jsessionid=[^/?#;]*/gi;

/** A query string whose question mark a broken link has encoded or lost, as in `/a&key=1`. */
const STRAY_QUERY = /^([^?]*?)(?:&|%3F)\w{1,99}(?:=|%3D).*/is;

const RECENT_PLACES = 4_096;

/** A host in the one spelling that is compared: lower-case, with no scheme, port or `www.`. */
export function plainHost(address: string): string {
  const host = ORIGIN.exec(address)?.[1] ?? address.split("/", 1)[0];
  return host.toLowerCase().replace(/^www\.|\.?(?::\d+)?$/g, "");
}

/** A name such as `localhost`, or a bare IP address, is no site's. */
export function isPublicHost(host: string): boolean {
  return /\.[a-z]/.test(host);
}

export function hasHost(address: string): boolean {
  return ORIGIN.test(address);
}

export function isAddress(text: string): boolean {
  return text.startsWith("/") || hasHost(text);
}

/** Turns addresses into the pages of one site. Nothing else of an address is kept. */
export class Site {
  private readonly host: string | undefined;
  private readonly routes: Routes;
  /** What the log calls the site's server, if not by its host. */
  private readonly innerName: string | undefined;
  /** The pages of recent paths. They are kept because a referer is usually a recent target. */
  private readonly recentPlaces = new Map<string, PageKey | "other">();
  /** The scheme and host with which most of the site's referers start. */
  private usualOrigin = "\n";

  constructor(host: string | undefined, routes: Routes = DEFAULT_ROUTES, innerName?: string) {
    this.innerName = innerName;
    this.host = host;
    this.routes = routes;
  }

  /** Whether a server's name is that of another site. */
  isOther(server: string): boolean {
    const host = plainHost(server);
    if (this.host === undefined || host === this.host || host === this.innerName) return false;
    return isPublicHost(host);
  }

  referer(address: string): RequestRecord["referer"] {
    if (address === "" || address === "-") return "none";
    return this.pageAt(address) ?? "external";
  }

  /** Nothing if the address is on another site. */
  pageAt(address: string): PageKey | "other" | undefined {
    const path = this.pathOf(address);
    if (path === undefined) return undefined;
    if (path.length > MAX_PATH_LENGTH) return "other";
    let place = this.recentPlaces.get(path);
    if (place === undefined) {
      const bare =
        path.includes("&") || path.includes("%3") ? path.replace(STRAY_QUERY, "$1") : path;
      place = this.placeAt(bare.startsWith("/") ? bare : `/${bare}`);
      if (this.recentPlaces.size === RECENT_PLACES) this.recentPlaces.clear();
      this.recentPlaces.set(path, place);
    }
    return place;
  }

  /** Whether an address on the site is that of a style sheet, an image or the like. */
  isAsset(address: string): boolean {
    const path = this.pathOf(address);
    return path !== undefined && isAssetPath(path) && this.pageAt(address) === "other";
  }

  /** Whether a cell holds an address that no route can make a page of. */
  isNeverPage(text: string): boolean {
    const path = isAddress(text) ? this.pathOf(text) : undefined;
    return path !== undefined && (this.isAsset(text) || this.isExcluded(path));
  }

  isExcluded(path: string): boolean {
    return isExcluded(this.routes, path);
  }

  private placeAt(path: string): PageKey | "other" {
    const page = this.isExcluded(path) ? undefined : pageOfPath(this.routes, path);
    // Only a named page can be an asset, since a tag may well be called node.js.
    const isAsset = page?.type === "NAMED" && isAssetPath(path);
    return page && !isAsset && canStore(page, path) ? page : "other";
  }

  /** Nothing if the address is on another site. */
  pathOf(given: string): string | undefined {
    const address = given.includes(";") ? given.replace(SESSION_IN_PATH, "") : given;
    if (address.startsWith("/")) return address;
    if (address.startsWith(this.usualOrigin)) return address.slice(this.usualOrigin.length - 1);
    const origin = ORIGIN.exec(address)?.[0];
    if (origin === undefined || plainHost(origin) !== this.host) return undefined;
    this.usualOrigin = `${origin}/`;
    return address.slice(origin.length);
  }
}

/** Scanners ask for paths whose parts are too long to be stored as names. */
function canStore(page: PageKey, path: string): boolean {
  const fits = ([field, name]: [string, string]): boolean =>
    Buffer.byteLength(name) <= MAX_BYTES[field === "resource" ? "resource key" : "page name"];
  return path.isWellFormed() && (path.length < 100 || Object.entries(page).every(fits));
}
