import type { TypedDocumentNode } from "urql";
import {
  NamedPagesDocument,
  ResourcesDocument,
  TagsDocument,
  UsersDocument,
  type PositionFragment,
} from "../../generated/web/operations.ts";
import type { PageRequest } from "./use-paging.ts";

/** A user, tag, resource or named page in a list. */
export interface Entry {
  /** What the API finds it by. */
  readonly name: string;
  readonly pageName?: string | null;
  readonly title?: string | null;
  readonly postCount?: number;
}

interface Matches {
  readonly exact?: { readonly nodes: readonly Entry[] };
  readonly others: { readonly nodes: readonly Entry[]; readonly pageInfo: PositionFragment };
}

type ListVariables = PageRequest & {
  readonly dataset: string;
  readonly isSearch: boolean;
  readonly exact?: object;
  readonly filter?: object;
};

export type ListKind = "users" | "tags" | "resources" | "pages";

export const LIST_QUERIES: Record<
  ListKind,
  TypedDocumentNode<{ readonly dataset: Matches | null }, ListVariables>
> = {
  users: UsersDocument,
  tags: TagsDocument,
  resources: ResourcesDocument,
  pages: NamedPagesDocument,
};

/** Exact matches are asked for apart, since more popular names that contain them would bury them. */
export function searchFor(kind: ListKind, text: string): Omit<ListVariables, "dataset"> {
  if (!text)
    return { isSearch: false, filter: kind === "pages" ? { types: ["NAMED"] } : undefined };
  const exact =
    kind === "resources" ? { or: [{ spelt: text }, { keys: [text] }] } : { spelt: text };
  return { isSearch: true, exact, filter: { search: text, not: exact } };
}

export function labelOf({ name, pageName, title }: Entry): string {
  return title ?? pageName ?? name;
}
