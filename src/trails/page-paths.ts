import { unescape } from "node:querystring";
import { derived } from "../folksonomy/derived.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import { normalizeTag } from "../folksonomy/normalize-tag.ts";
import type { PageKey } from "./page-key.ts";
import { DEFAULT_ROUTES, parseRoute, type PageField, type Route, type Routes } from "./routes.ts";

type Fields = Partial<Record<PageField, string>>;

/** The page that a site serves at a path, ignoring its query string, fragment and final slash. */
export function pageOfPath(routes: Routes, path: string): PageKey | undefined {
  const segments = segmentsOf(path);
  if (!segments) return undefined;
  for (const route of parsed(routes).mostSpecificFirst) {
    const page = match(route, segments);
    if (page) return page;
  }
  return undefined;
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
  return `/${segments.join("/")}`;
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

function match(route: Route, segments: readonly string[]): PageKey | undefined {
  const extra = segments.length - route.segments.length;
  if (extra < 0 || (extra > 0 && !route.hasWildcard)) return undefined;
  const page: Fields & { type: string } = { type: route.type };
  for (let index = 0; index < route.segments.length; index++) {
    const { prefix, field, suffix } = route.segments[index];
    const segment = segments[index];
    if (!field) {
      if (segment !== prefix) return undefined;
      continue;
    }
    if (!segment.startsWith(prefix) || !segment.endsWith(suffix)) return undefined;
    const value = segment.slice(prefix.length, segment.length - suffix.length);
    page[field] = field === "tag" ? normalizeTag(value) : normalizeName(value);
    if (page[field] === "") return undefined;
  }
  if (route.namesByPath) page.name = `/${segments.map(encodeSegment).join("/")}`;
  return page as PageKey;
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
}

const parsed = derived((routes: Routes): ParsedRoutes => {
  const asGiven = routes.map(parseRoute);
  const mostSpecificFirst = asGiven.toSorted(
    (left, right) =>
      Number(left.hasWildcard) - Number(right.hasWildcard) || fixedText(right) - fixedText(left),
  );
  return { asGiven, mostSpecificFirst };
});

/** The more of a path a route spells out, the earlier it is tried: `/tag/:tag` before `/:user/:tag`. */
function fixedText({ segments }: Route): number {
  return segments.reduce((sum, { prefix, suffix }) => sum + prefix.length + suffix.length, 0);
}
