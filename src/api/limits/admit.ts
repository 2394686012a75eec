import { ALL_SCOPES, type Context } from "../context.ts";
import { checkCost } from "./check-cost.ts";
import type { Operation } from "./operation.ts";
import { requiredScopes, requireScope } from "./required-scopes.ts";

/** Refuses a client's operation, before any of it runs, if it asks for too much or lacks a scope. */
export function admit(operation: Operation | undefined, { scopes }: Context): void {
  if (!operation) return;
  checkCost(operation);
  if (scopes.size === ALL_SCOPES.size) return;
  for (const [scope, name] of requiredScopes(operation)) requireScope(scopes, scope, `"${name}"`);
}
