import type { ExecutionResult } from "graphql";
import type { Context } from "./context.ts";

const noticesOf = new WeakMap<Context, Set<string>>();

/** Tells the client something that no field of the answer can, such as why a list is empty. */
export function addNotice(context: Context, notice: string): void {
  noticesOf.set(context, (noticesOf.get(context) ?? new Set<string>()).add(notice));
}

/** The result with the operation's notices, if it has any, in `extensions.notices`. */
export function withNotices(context: Context, result: ExecutionResult): ExecutionResult {
  const notices = noticesOf.get(context);
  return notices ? { ...result, extensions: { notices: [...notices] } } : result;
}
