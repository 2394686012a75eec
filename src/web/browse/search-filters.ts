import type { SearchQueryVariables } from "../../generated/web/operations.ts";

/** Names and keys match by their start, and titles by their words. No text matches everything. */
export function searchFilters(text: string | undefined): Omit<SearchQueryVariables, "dataset"> {
  if (!text) return {};
  return {
    users: { namePrefix: text },
    tags: { namePrefix: text },
    resources: { or: [{ keyPrefix: text }, { search: text }] },
  };
}
