import { unescape } from "node:querystring";
import { didYouMean } from "../basics/did-you-mean.ts";
import { refuse } from "../basics/refuse.ts";
import type { PageType } from "./page-key.ts";

/**
 * The paths of a site's pages, such as `/blog/tags/:tag`. A route's placeholders decide its page
 * type. A route with none, such as `/about` or `/docs/*`, names each page by its whole path.
 * A placeholder may stand in the query string, as in `/search?tag=:tag`. A pattern that starts with
 * `EXCLUSION` is no route, but says which paths are no pages.
 */
export type Routes = readonly string[];

export const DEFAULT_ROUTES: Routes = [
  "/user/:user",
  "/user/:user/:tag",
  "/tag/:tag",
  "/url/:resource",
  "/bibtex/:publication",
  "/bibtex/:resource/:user",
];

export const EXCLUSION = "!";

const MAX_ROUTES = 100;
const MAX_ROUTE_LENGTH = 500;

/** `:publication` reads like `:resource`, and is preferred for printing a publication's path. */
const PLACEHOLDERS = ["user", "tag", "resource", "publication", "name"];

const TYPE_BY_FIELDS: ReadonlyMap<string, PageType> = new Map([
  ["user", "USER"],
  ["tag user", "USER_TAG"],
  ["tag", "TAG"],
  ["resource", "RESOURCE"],
  ["resource user", "RESOURCE_USER"],
  ["name", "NAMED"],
  ["", "NAMED"],
]);

export type PageField = "user" | "tag" | "resource" | "name";

/** Fixed text in `prefix`, or a field between fixed texts, as in `@:user` and `:tag.html`. */
export interface RouteSegment {
  readonly prefix: string;
  readonly field?: PageField;
  readonly suffix: string;
}

export interface Route {
  readonly type: PageType;
  readonly segments: readonly RouteSegment[];
  /** What the query string must hold, by parameter. */
  readonly parameters: readonly (readonly [name: string, value: RouteSegment])[];
  readonly namesByPath: boolean;
  readonly hasWildcard: boolean;
  readonly isForPublications: boolean;
}

/** The routes as given, or an error that names the one at fault. */
export function checkRoutes(routes: Routes): Routes {
  if (routes.length === 0 || routes.length > MAX_ROUTES) {
    const message = `A site needs 1 to ${MAX_ROUTES} routes, not ${routes.length}.`;
    refuse(message);
  }
  const earlier = new Map<string, string>();
  const outline = ({ prefix, field, suffix }: RouteSegment): unknown => [prefix, !field, suffix];
  for (const pattern of routes) {
    const { segments, parameters, hasWildcard } = parseRoute(pattern);
    const query = parameters.map(([name, value]) => [name, outline(value)]);
    const shape = JSON.stringify([segments.map(outline), query, hasWildcard]);
    const twin = earlier.get(shape);
    if (twin) refuseRoute(pattern, `matches the same paths as "${twin}". Remove one of them.`);
    earlier.set(shape, pattern);
  }
  return routes;
}

/** Each is a path in which `*` stands for any text. One with a `?` also looks at the query string. */
export function checkExclusions(patterns: readonly string[]): void {
  const bad = patterns.find(
    (one) => !/^[/*][^\p{Cc}]*$/u.test(one) || one.length > MAX_ROUTE_LENGTH,
  );
  if (bad === undefined && patterns.length <= MAX_ROUTES) return;
  const message =
    bad === undefined
      ? `At most ${MAX_ROUTES} paths can be excluded, not ${patterns.length}.`
      : `${JSON.stringify(bad.slice(0, 40))} is no path to exclude, such as "/admin/*" or "*.xml".`;
  refuse(message);
}

export function isExclusion(pattern: string): boolean {
  return pattern.startsWith(EXCLUSION);
}

export function parseRoute(pattern: string): Route {
  if (pattern.length > MAX_ROUTE_LENGTH) {
    refuseRoute(`${pattern.slice(0, 40)}…`, `is longer than ${MAX_ROUTE_LENGTH} characters.`);
  }
  const [path, query, ...more] = pattern.split("?");
  if (!/^(\/[^/#\p{Cc}]+)*\/?$/u.test(path) || path === "" || more.length > 0) {
    refuseRoute(
      pattern,
      'must be a path such as "/blog/tags/:tag" or "/search?tag=:tag", with no host.',
    );
  }
  const parameters = query?.split("&").map((text) => parseParameter(text, pattern)) ?? [];
  const texts = path.split("/").filter((text) => text !== "");
  const hasWildcard = texts.at(-1) === "*";
  const segments = texts.slice(0, hasWildcard ? -1 : undefined).map((text) => {
    return parseSegment(text, pattern);
  });
  const fields = [...segments, ...parameters.map(([, value]) => value)]
    .flatMap(({ field }) => field ?? [])
    .sort();
  if (query !== undefined && fields.length === 0) {
    refuseRoute(pattern, 'has a query string but no placeholder, as in "/index.php?page=:name".');
  }
  const type = TYPE_BY_FIELDS.get(fields.join(" "));
  if (!type || (hasWildcard && fields.length > 0)) {
    refuseRoute(
      pattern,
      "describes no page type. Use :user, :tag, :resource, :user with :tag, :user with " +
        ":resource, :name, or a final * alone.",
    );
  }
  const isForPublications = pattern.includes(":publication");
  const namesByPath = fields.length === 0;
  return { type, segments, parameters, namesByPath, hasWildcard, isForPublications };
}

function parseParameter(text: string, pattern: string): Route["parameters"][number] {
  const [, name, value] = /^([^=\p{Cc}]+)=([^\p{Cc}]+)$/u.exec(text) ?? [];
  if (!name)
    refuseRoute(pattern, 'must give each parameter a name and a value, as in "?tag=:tag".');
  const { prefix, field, suffix } = parseSegment(value, pattern);
  return [unescape(name), { prefix: unescape(prefix), field, suffix: unescape(suffix) }];
}

function parseSegment(text: string, pattern: string): RouteSegment {
  if (text.includes("*")) refuseRoute(pattern, 'may have "*" only as its whole last segment.');
  const [prefix, placeholder, suffix, ...more] = text.split(/:([A-Za-z]\w*)/);
  if (placeholder === undefined) return { prefix, suffix: "" };
  if (more.length > 0) refuseRoute(pattern, "has two placeholders in one segment.");
  if (!PLACEHOLDERS.includes(placeholder)) {
    const known = PLACEHOLDERS.map((name) => `:${name}`);
    const hint = didYouMean(`:${placeholder}`, known) || ` Use one of ${known.join(", ")}.`;
    refuseRoute(pattern, `has the unknown placeholder ":${placeholder}".${hint}`);
  }
  const field = placeholder === "publication" ? "resource" : (placeholder as PageField);
  return { prefix, field, suffix };
}

function refuseRoute(pattern: string, problem: string): never {
  refuse(`The route ${JSON.stringify(pattern)} ${problem}`);
}
