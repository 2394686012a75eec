import { valueFromASTUntyped, type DirectiveNode } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { memoized } from "../../basics/memoized.ts";
import type { Scope } from "../../generated/graphql/index.ts";

/** A field, argument, input field or enum value of the schema. */
export interface SchemaElement {
  readonly name: string;
  readonly astNode?: { readonly directives?: readonly DirectiveNode[] } | null;
}

/** The scope that `@requires` asks for. */
export const scopeOf: (element: SchemaElement) => Scope | undefined = memoized(({ astNode }) => {
  const scope = astNode?.directives?.find(({ name }) => name.value === "requires")?.arguments?.[0];
  return scope && (valueFromASTUntyped(scope.value) as Scope);
});

export function requireScope(granted: ReadonlySet<Scope>, scope: Scope, subject: string): void {
  if (granted.has(scope)) return;
  throw new FolkscopeError("FORBIDDEN", `${subject} needs a token with the scope ${scope}.`);
}
