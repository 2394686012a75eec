import type { Context } from "../context.ts";

/** A name with no posts may come from a log or a deleted post, and so tell what somebody did. */
export function ifVisible<
  T extends { readonly postCount: number; readonly isCatalogued?: boolean },
>({ scopes }: Context, entity: T | undefined): T | undefined {
  const isPublic = entity && (entity.postCount > 0 || entity.isCatalogued);
  return isPublic || scopes.has("RESEARCH") ? entity : undefined;
}
