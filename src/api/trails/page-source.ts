import { FolkscopeError } from "../../basics/errors.ts";
import { currentSnapshot } from "../../compute/current-snapshot.ts";
import { folksonomyOf, type Snapshot } from "../../compute/snapshot.ts";
import type { TrailData } from "../../compute/trails/trail-data.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { routesOf } from "../../store/dataset-routes.ts";
import type { Dataset } from "../../store/datasets.ts";
import type { PageKey } from "../../trails/page-key.ts";
import { pagesPrintedAs, pathOfPage } from "../../trails/page-paths.ts";
import { isAboutResource, isAboutTag, isPublicationPage } from "../../trails/pages.ts";
import { NONE, PageNames, type Page } from "../../trails/pages.ts";
import { isExclusion } from "../../trails/routes.ts";
import type { Context } from "../context.ts";
import { visibleNavigation } from "./visible-navigation.ts";

export interface PageSource {
  readonly dataset: Dataset;
  readonly key: PageKey;
  readonly path: string;
}

export function pageSource(dataset: Dataset, key: PageKey, isPublication: boolean): PageSource {
  return { dataset, key, path: pathOfPage(routesOf(dataset), key, isPublication) };
}

/** Turns a page in ids, as a computation returns it, into what the resolvers of `Page` receive. */
export function sourceOfPage({ dataset, folksonomy, names }: TrailData, page: Page): PageSource {
  return pageSource(dataset, names.keyOf(page), isPublicationPage(folksonomy, page));
}

export async function findPageSource(
  context: Context,
  dataset: Dataset,
  path: string,
): Promise<PageSource | undefined> {
  for (const key of pagesPrintedAs(routesOf(dataset), path)) {
    const { snapshot, page } = await locate(context, dataset, key);
    const folksonomy = folksonomyOf(snapshot);
    if (!page || !(context.scopes.has("RESEARCH") || isKnownFromPosts(folksonomy, page))) continue;
    return pageSource(dataset, key, isPublicationPage(folksonomy, page));
  }
  return undefined;
}

/** The page at a path that was given as an argument, in the trails' ids. */
export async function requirePage(context: Context, data: TrailData, path: string): Promise<Page> {
  const source = await findPageSource(context, data.dataset, path);
  return (source && data.names.pageOf(source.key)) ?? refusePath(data.dataset, path);
}

/** A page in ids, with the posts that they belong to. Only a named page needs the requests. */
export async function locate(
  context: Context,
  dataset: Dataset,
  key: PageKey,
): Promise<{ snapshot: Snapshot; page: Page | undefined }> {
  const { snapshot, navigation } =
    key.type === "NAMED"
      ? await visibleNavigation(context, dataset)
      : { snapshot: await currentSnapshot(context, dataset), navigation: undefined };
  return { snapshot, page: new PageNames(folksonomyOf(snapshot), navigation?.pages).pageOf(key) };
}

export function refusePath(dataset: Dataset, path: string): never {
  const routes = routesOf(dataset).filter((pattern) => !isExclusion(pattern));
  throw new FolkscopeError(
    "NOT_FOUND",
    `${JSON.stringify(path.slice(0, 200))} is no page of this data set. A page's path matches one ` +
      `of ${routes.join(", ")} and names a known user, tag or resource.`,
  );
}

/** A name with no posts comes from a request log, and would tell who browsed or what for. */
function isKnownFromPosts(folksonomy: Folksonomy, { type, owner, subject }: Page): boolean {
  if (owner !== NONE && folksonomy.postsOfUser(owner).length === 0) return false;
  if (isAboutTag(type)) return folksonomy.tagCounts[subject] > 0;
  return !isAboutResource(type) || folksonomy.postsOfResource(subject).length > 0;
}
