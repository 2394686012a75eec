import type { Context } from "./context.ts";

/**
 * Makes `create` run once for each run of an operation. A WeakMap by context would do the same, but V8
 * keeps a WeakMap's values until a full collection, and with them every row that a request has read.
 */
export function perOperation<T>(create: (context: Context) => T): (context: Context) => T {
  return (context) => {
    const kept = (context.kept ??= new Map());
    if (!kept.has(create)) kept.set(create, create(context));
    return kept.get(create) as T;
  };
}
