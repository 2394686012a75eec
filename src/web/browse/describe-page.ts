import type { SubjectFragment } from "../../generated/web/operations.ts";

/** What a page lists, in words, since a path names a resource only by its key. */
export function describePage({ name, user, tag, resource }: SubjectFragment): string {
  const subject = tag
    ? `Tag ${tag.name}`
    : resource && (resource.title ?? `Resource ${resource.key}`);
  if (!user) return subject ?? name ?? "";
  return subject ? `${subject}, by ${user.name}` : `User ${user.name}`;
}
