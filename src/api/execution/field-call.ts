import {
  getArgumentValues,
  getNamedType,
  isEnumType,
  isInputObjectType,
  Kind,
  visit,
  type FieldNode,
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLNamedType,
} from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { memoized } from "../../basics/memoized.ts";
import type { Scope } from "../../generated/graphql/index.ts";
import type { Context } from "../context.ts";
import { inputBytes } from "../limits/check-size.ts";
import { LIMITS, pastLimit } from "../limits/limits.ts";
import { requireScope, scopeOf, type SchemaElement } from "./scopes.ts";

export type Field = GraphQLField<unknown, unknown>;
export type Values = Readonly<Record<string, unknown>>;

const MAX_KEPT_BYTES = 1024;

type Input = GraphQLArgument | GraphQLInputField;

/** One field of a document with the arguments that its resolver receives, whichever executor runs it. */
export class FieldCall {
  readonly field: Field;
  /** Coerced, and with its default in place of each null. */
  readonly args: Values;
  readonly bytes: number;
  /** `first` or `last`, whichever is larger. It is `undefined` for a field that has neither. */
  readonly pageSize: number | undefined;
  /** Each scope that the field and its arguments ask for, with the name of one that does. */
  readonly scopes: [Scope, string][] = [];

  constructor(field: Field, given: Values) {
    this.field = field;
    this.bytes = inputBytes(given);
    this.noteScope(field);
    this.args = this.withDefaults(field.args, given);
    this.pageSize = this.checkedPageSize();
  }

  /** Refuses a call that lacks a scope, or whose page is too large. */
  check({ scopes, client }: Context): void {
    for (const [scope, name] of this.scopes) requireScope(scopes, scope, `"${name}"`);
    if (client && (this.pageSize ?? 0) > LIMITS.pageSize)
      throw pastLimit(
        `The page size of ${this.pageSize}`,
        LIMITS.pageSize,
        "Page on, or use an export.",
      );
  }

  private checkedPageSize(): number | undefined {
    const { first, last } = this.args as { first?: number | null; last?: number | null };
    if ((first ?? last) == null) return undefined;
    const least = Math.min(first ?? 0, last ?? 0);
    if (least >= 0) return Math.max(first ?? 0, last ?? 0);
    const message = `${least === first ? "first" : "last"} of ${this.field.name} must not be negative, but is ${least}.`;
    throw new FolkscopeError("BAD_USER_INPUT", message);
  }

  private withDefaults(inputs: readonly Input[], given: Values): Values {
    const values: Record<string, unknown> = {};
    for (const input of inputs) {
      const value = given[input.name];
      if (value != null) {
        this.noteScope(input);
        values[input.name] = this.valueWithDefaults(getNamedType(input.type), value);
      } else if (input.defaultValue !== undefined) values[input.name] = input.defaultValue;
      else if (value === null) values[input.name] = null;
    }
    return values;
  }

  private valueWithDefaults(type: GraphQLNamedType, value: unknown): unknown {
    const inside = insideOf(type);
    if (!inside || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.valueWithDefaults(type, item));
    if (Array.isArray(inside)) return this.withDefaults(inside, value as Values);
    this.noteScope(inside.get(value) as SchemaElement);
    return value;
  }

  private noteScope(element: SchemaElement): void {
    const scope = scopeOf(element);
    if (scope && !this.scopes.some(([known]) => known === scope))
      this.scopes.push([scope, element.name]);
  }
}

export const callWithNoArguments: (field: Field) => FieldCall = memoized(
  (field) => new FieldCall(field, {}),
);

/** Arguments with no variable in them are coerced once for all requests that send the document. */
export function callWith(field: Field, node: FieldNode, variables: Values): FieldCall {
  const kept = keptFor(node);
  if (kept?.call?.field === field) return kept.call;
  const call = new FieldCall(field, getArgumentValues(field, node, variables));
  if (kept && call.bytes <= MAX_KEPT_BYTES) kept.call = call;
  return call;
}

const keptFor = memoized((node: FieldNode): { call?: FieldCall } | undefined => {
  let hasVariables = false;
  for (const argument of node.arguments ?? [])
    visit(argument, { [Kind.VARIABLE]: () => void (hasVariables = true) });
  return hasVariables ? undefined : {};
});

/** An input object's fields, or an enum's values. */
const insideOf = memoized(
  (type: GraphQLNamedType): Input[] | Map<unknown, SchemaElement> | undefined => {
    if (isInputObjectType(type)) return Object.values(type.getFields());
    return isEnumType(type) ? new Map(type.getValues().map((one) => [one.value, one])) : undefined;
  },
);
