import {
  getNamedType,
  isEnumType,
  isInputObjectType,
  type DirectiveNode,
  valueFromASTUntyped,
  type GraphQLInputType,
} from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { derived } from "../../folksonomy/derived.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Operation } from "./operation.ts";

/** A field, argument, input field or enum value of the schema. */
interface Element {
  readonly name: string;
  readonly astNode?: { readonly directives?: readonly DirectiveNode[] } | null;
}

const scopeOf = derived(({ astNode }: Element) => {
  const scope = astNode?.directives?.find(({ name }) => name.value === "requires")?.arguments?.[0];
  return scope && (valueFromASTUntyped(scope.value) as Scope);
});

/** Each scope that `@requires` asks of an operation, with the name of one element that asks for it. */
export function requiredScopes(operation: Operation): Map<Scope, string> {
  const required = new Map<Scope, string>();
  const use = (element: Element): void => {
    const scope = scopeOf(element);
    if (scope) required.set(scope, element.name);
  };
  const useInput = (
    element: (Element & { type: GraphQLInputType }) | undefined,
    value: unknown,
  ): void => {
    if (!element || value === null || value === undefined) return;
    use(element);
    const type = getNamedType(element.type);
    if (!isEnumType(type) && !isInputObjectType(type)) return;
    for (const item of [value].flat(Infinity)) {
      if (isEnumType(type)) use(type.getValue(item as string) ?? element);
      else
        for (const [name, part] of Object.entries(item ?? {}))
          useInput(type.getFields()[name], part);
    }
  };
  operation.fold<undefined>({
    nothing: undefined,
    both: () => undefined,
    field({ definition, given }) {
      use(definition);
      for (const argument of definition.args) useInput(argument, given[argument.name]);
    },
  });
  return required;
}

export function requireScope(granted: ReadonlySet<Scope>, scope: Scope, subject: string): void {
  if (granted.has(scope)) return;
  throw new FolkscopeError("FORBIDDEN", `${subject} needs a token with the scope ${scope}.`);
}
