import type { Context } from "../context.ts";

/** A name with no posts may come from a log, and so tell who browsed or what they looked for. */
export function ifVisible<T extends { readonly postCount: number; readonly title?: string | null }>(
  { scopes }: Context,
  entity: T | undefined,
): T | undefined {
  const isPublic = entity && (entity.postCount > 0 || entity.title != null);
  return isPublic || scopes.has("RESEARCH") ? entity : undefined;
}
