import type { DocumentStore } from "@apollo/server";
import type { DocumentNode } from "graphql";
import { LRUCache } from "lru-cache";

/** How many documents are kept, and how many characters of their text. */
export const KEPT_DOCUMENTS = { max: 500, maxSize: 2 ** 20 } as const;

/**
 * Where Apollo keeps parsed and validated documents. Its own store leaves their tokens out of their
 * size, and takes five times its limit of 30 MB if clients write values into their queries.
 */
export function documentStore(): DocumentStore {
  const documents = new LRUCache<string, DocumentNode>({
    ...KEPT_DOCUMENTS,
    sizeCalculation: ({ loc }) => loc?.source.body.length ?? 1,
  });
  return {
    get: async (key) => documents.get(key),
    set: async (key, document) => void documents.set(key, document),
    delete: async (key) => documents.delete(key),
  };
}
