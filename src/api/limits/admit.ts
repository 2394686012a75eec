import { ALL_SCOPES, type Context } from "../context.ts";
import { checkCost } from "./check-cost.ts";
import { checkVariableNesting } from "./check-size.ts";
import type { Operation } from "./operation.ts";
import { requiredScopes, requireScope } from "./required-scopes.ts";

/** Refuses a client's operation, before any of it runs, if it asks for too much or lacks a scope. */
export function admit(operation: Operation, { scopes }: Context): void {
  checkVariableNesting(operation.variables);
  checkCost(operation);
  if (scopes.size === ALL_SCOPES.size) return;
  for (const [scope, name] of requiredScopes(operation)) requireScope(scopes, scope, `"${name}"`);
}
