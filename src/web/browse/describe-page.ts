import type { SubjectFragment } from "../../generated/web/operations.ts";

/** What a page is called: by its title, or else by what it lists. */
export function describePage({ name, title, user, tag, resource }: SubjectFragment): string {
  if (name !== null) return title ?? name;
  const subject = tag ? `Tag ${tag.name}` : resource && (title ?? `Resource ${resource.key}`);
  if (!user) return subject ?? "";
  return subject ? `${subject}, by ${user.name}` : `User ${user.name}`;
}
