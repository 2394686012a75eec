import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import type { PageType } from "./page-key.ts";

/**
 * The paths of a site's pages, such as `/blog/tags/:tag`. A route's placeholders decide its page
 * type. A route with none, such as `/about` or `/docs/*`, names each page by its whole path.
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
  readonly namesByPath: boolean;
  readonly hasWildcard: boolean;
  readonly isForPublications: boolean;
}

/** The routes as given, or an error that names the one at fault. */
export function checkRoutes(routes: Routes): Routes {
  if (routes.length === 0 || routes.length > MAX_ROUTES) {
    const message = `A site needs 1 to ${MAX_ROUTES} routes, not ${routes.length}.`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }
  const earlier = new Map<string, string>();
  for (const pattern of routes) {
    const { segments, hasWildcard } = parseRoute(pattern);
    const outline = segments.map(({ prefix, field, suffix }) => [prefix, Boolean(field), suffix]);
    const shape = JSON.stringify([outline, hasWildcard]);
    const twin = earlier.get(shape);
    if (twin) refuse(pattern, `matches the same paths as "${twin}". Remove one of them.`);
    earlier.set(shape, pattern);
  }
  return routes;
}

export function parseRoute(pattern: string): Route {
  if (pattern.length > MAX_ROUTE_LENGTH) {
    refuse(`${pattern.slice(0, 40)}…`, `is longer than ${MAX_ROUTE_LENGTH} characters.`);
  }
  if (!/^(\/[^/?#\p{Cc}]+)*\/?$/u.test(pattern) || pattern === "") {
    refuse(pattern, 'must be a path such as "/blog/tags/:tag", with no host or query string.');
  }
  const texts = pattern.split("/").filter((text) => text !== "");
  const hasWildcard = texts.at(-1) === "*";
  const segments = texts.slice(0, hasWildcard ? -1 : undefined).map((text) => {
    return parseSegment(text, pattern);
  });
  const fields = segments.flatMap(({ field }) => field ?? []).sort();
  const type = TYPE_BY_FIELDS.get(fields.join(" "));
  if (!type || (hasWildcard && fields.length > 0)) {
    refuse(
      pattern,
      "describes no page type. Use :user, :tag, :resource, :user with :tag, :user with " +
        ":resource, :name, or a final * alone.",
    );
  }
  const isForPublications = pattern.includes(":publication");
  return { type, segments, namesByPath: fields.length === 0, hasWildcard, isForPublications };
}

function parseSegment(text: string, pattern: string): RouteSegment {
  if (text.includes("*")) refuse(pattern, 'may have "*" only as its whole last segment.');
  const [prefix, placeholder, suffix, ...more] = text.split(/:([A-Za-z]\w*)/);
  if (placeholder === undefined) return { prefix, suffix: "" };
  if (more.length > 0) refuse(pattern, "has two placeholders in one segment.");
  if (!PLACEHOLDERS.includes(placeholder)) {
    const known = PLACEHOLDERS.map((name) => `:${name}`);
    const hint = didYouMean(`:${placeholder}`, known) || ` Use one of ${known.join(", ")}.`;
    refuse(pattern, `has the unknown placeholder ":${placeholder}".${hint}`);
  }
  const field = placeholder === "publication" ? "resource" : (placeholder as PageField);
  return { prefix, field, suffix };
}

function refuse(pattern: string, problem: string): never {
  throw new FolkscopeError("BAD_USER_INPUT", `The route ${JSON.stringify(pattern)} ${problem}`);
}
