import { unescape } from "node:querystring";
import { memoized } from "../basics/memoized.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import { normalizeTag } from "../folksonomy/normalize-tag.ts";
import type { PageKey } from "./page-key.ts";
import { DEFAULT_ROUTES, EXCLUSION, isExclusion, parseRoute } from "./routes.ts";
import type { PageField, Route, Routes, RouteSegment } from "./routes.ts";

type Fields = Partial<Record<PageField, string>>;

/** The page at a path. Its fragment, its final slash and what no route asks of its query are ignored. */
export function pageOfPath(routes: Routes, path: string): PageKey | undefined {
  const segments = segmentsOf(path);
  if (!segments) return undefined;
  for (const route of parsed(routes).mostSpecificFirst) {
    const page = match(route, segments, path);
    if (page) return page;
  }
  return undefined;
}

/** Whether the site's owner has said that this path is no page, whatever route it fits. */
export function isExcluded(routes: Routes, address: string): boolean {
  const { exclusions } = parsed(routes);
  if (exclusions.length === 0) return false;
  const whole = address.split("#", 1)[0];
  const path = unescape(whole.split("?", 1)[0]);
  const bare = path.replace(/\/$/, "");
  return exclusions.some((pattern) =>
    (pattern.includes("?") ? [unescape(whole)] : [bare, `${bare}/`]).some((text) =>
      fitsGlob(pattern, text),
    ),
  );
}

/** `*` stands for any text. A regular expression with many of them could take exponential time. */
function fitsGlob(pattern: string, text: string): boolean {
  const [first, ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === pattern;
  let position = text.startsWith(first) ? first.length : -1;
  for (const part of middle) {
    const found = position < 0 ? -1 : text.indexOf(part, position);
    position = found < 0 ? -1 : found + part.length;
  }
  return position >= 0 && position + last.length <= text.length && text.endsWith(last);
}

/** A page's path. A type that has no route takes the default one, and a named page its bare name. */
export function pathOfPage(routes: Routes, page: PageKey, isPublication: boolean = false): string {
  if (page.type === "NAMED") {
    const namedByPath = pageOfPath(routes, page.name);
    if (namedByPath?.type === "NAMED" && namedByPath.name === page.name) return page.name;
  }
  const fields: Fields = page;
  const route =
    routeFor(routes, page, isPublication) ?? routeFor(DEFAULT_ROUTES, page, isPublication);
  if (!route) return fields.name ?? "";
  const segments = route.segments.map(({ prefix, field, suffix }) => {
    return field ? prefix + encodeSegment(fields[field] ?? "") + suffix : prefix;
  });
  const parameters = route.parameters.map(([name, { prefix, field, suffix }]) => {
    const value = field ? (fields[field] ?? "") : "";
    const guarded = field === "tag" && prefix === "" && value.startsWith("#") ? `#${value}` : value;
    return `${encodeSegment(name)}=${encodeSegment(prefix + guarded + suffix)}`;
  });
  return `/${segments.join("/")}${parameters.length > 0 ? "?" : ""}${parameters.join("&")}`;
}

/** The pages for which `pathOfPage` could have printed this, the likeliest first. */
export function pagesPrintedAs(routes: Routes, path: string): PageKey[] {
  const named: PageKey = { type: "NAMED", name: normalizeName(path) };
  const pages = [pageOfPath(routes, path), pageOfPath(DEFAULT_ROUTES, path), named];
  return pages.filter((page) => page !== undefined);
}

function segmentsOf(path: string): string[] | undefined {
  if (!path.startsWith("/")) return undefined;
  const end = path.search(/[?#]/);
  const segments = path.slice(1, end < 0 ? undefined : end).split("/");
  if (segments.at(-1) === "") segments.pop();
  // Unlike decodeURIComponent, `unescape` keeps a stray "%", as in /tag/100%.
  const decoded = segments.map((segment) => (segment.includes("%") ? unescape(segment) : segment));
  return decoded.some((segment) => segment.includes("\0")) ? undefined : decoded;
}

function match(route: Route, segments: readonly string[], path: string): PageKey | undefined {
  const extra = segments.length - route.segments.length;
  if (extra < 0 || (extra > 0 && !route.hasWildcard)) return undefined;
  const page: Fields & { type: string } = { type: route.type };
  for (let index = 0; index < route.segments.length; index++) {
    if (!fill(page, route.segments[index], segments[index])) return undefined;
  }
  for (const [name, expected] of route.parameters) {
    const value = new URLSearchParams(/\?[^#]*/.exec(path)?.[0]).get(name);
    if (value === null || value.includes("\0")) return undefined;
    // A search for a tag is often written as a hashtag.
    const isHashtag = expected.field === "tag" && expected.prefix === "" && value.startsWith("#");
    if (!fill(page, expected, isHashtag ? value.slice(1) : value)) return undefined;
  }
  if (route.namesByPath) page.name = `/${segments.map(encodeSegment).join("/")}`;
  return page as PageKey;
}

/** Whether the text fits. If it holds a field, that is given to the page. */
function fill(page: Fields, { prefix, field, suffix }: RouteSegment, text: string): boolean {
  if (!field) return text === prefix;
  if (!text.startsWith(prefix) || !text.endsWith(suffix)) return false;
  const value = text.slice(prefix.length, text.length - suffix.length);
  page[field] = field === "tag" ? normalizeTag(value) : normalizeName(value);
  return page[field] !== "";
}

function routeFor(routes: Routes, page: PageKey, isPublication: boolean): Route | undefined {
  const fitting = parsed(routes).asGiven.filter((route) => {
    return route.type === page.type && !route.namesByPath;
  });
  return fitting.find((route) => route.isForPublications === isPublication) ?? fitting[0];
}

/** "." and ".." would be read as steps between folders. */
function encodeSegment(text: string): string {
  return /^\.\.?$/.test(text) ? "%2E".repeat(text.length) : encodeURIComponent(text.toWellFormed());
}

interface ParsedRoutes {
  readonly asGiven: readonly Route[];
  readonly mostSpecificFirst: readonly Route[];
  readonly exclusions: readonly string[];
}

const parsed = memoized((routes: Routes): ParsedRoutes => {
  const asGiven = routes.filter((pattern) => !isExclusion(pattern)).map(parseRoute);
  const mostSpecificFirst = asGiven.toSorted(
    (left, right) =>
      Number(left.hasWildcard) - Number(right.hasWildcard) ||
      right.parameters.length - left.parameters.length ||
      fixedText(right) - fixedText(left),
  );
  const exclusions = routes.filter(isExclusion).map((one) => unescape(one.slice(EXCLUSION.length)));
  return { asGiven, mostSpecificFirst, exclusions };
});

/** The more of a path a route spells out, the earlier it is tried: `/tag/:tag` before `/:user/:tag`. */
function fixedText({ segments }: Route): number {
  return segments.reduce((sum, { prefix, suffix }) => sum + prefix.length + suffix.length, 0);
}
