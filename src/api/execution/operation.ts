import {
  getDirectiveValues,
  getNamedType,
  getOperationAST,
  getVariableValues,
  GraphQLError,
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  Kind,
  parse,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
  validate,
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { collectFields } from "graphql/execution/collectFields.js";
import { memoized } from "../../basics/memoized.ts";
import type { Context } from "../context.ts";
import { checkDocumentSize, inputBytes } from "../limits/check-size.ts";
import { LIMITS, pastLimit } from "../limits/limits.ts";
import {
  callWith,
  callWithNoArguments,
  type Field,
  type FieldCall,
  type Values,
} from "./field-call.ts";

export type Variables = Values;

/** What a client sends. */
export interface OperationRequest {
  readonly operationName?: string | null;
  readonly variables?: Variables | null;
}

/** Sums something up over an operation's fields, from the leaves. */
export interface Fold<T> {
  readonly nothing: T;
  /** `inside` is the sum over the fields that are selected within this one. */
  field(inside: T, call: () => FieldCall): T;
  both(left: T, right: T): T;
}

/** Everything that is wrong with a document, or with its variables. */
export class InvalidOperation extends AggregateError {
  declare readonly errors: GraphQLError[];
}

/** The fields that no type lists among its own. */
const META_FIELDS = new Map<string, Field>(
  [SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef].map((field) => [field.name, field]),
);

export function fieldOf(parent: GraphQLNamedType, { name }: FieldNode): Field {
  return META_FIELDS.get(name.value) ?? (parent as GraphQLObjectType).getFields()[name.value];
}

/** One operation of a valid document, with its variables coerced once for every executor. */
export class Operation {
  readonly schema: GraphQLSchema;
  readonly document: DocumentNode;
  readonly node: OperationDefinitionNode;
  readonly fragments: Readonly<Record<string, FragmentDefinitionNode>>;
  /** As the client sent them. */
  readonly givenVariables: Variables;
  readonly variables: Variables;
  private readonly maxInputBytes: number;
  private readonly calls = new Map<FieldNode, FieldCall>();
  private argumentBytes = 0;

  constructor(
    { client }: Pick<Context, "client">,
    schema: GraphQLSchema,
    document: DocumentNode,
    { operationName, variables }: OperationRequest,
  ) {
    this.schema = schema;
    this.document = document;
    this.node = getOperationAST(document, operationName) ?? noSuchOperation(operationName);
    this.fragments = fragmentsOf(document);
    this.givenVariables = variables ?? {};
    this.maxInputBytes = client ? LIMITS.inputBytes : Infinity;
    this.checkInputSize("variables", inputBytes(this.givenVariables));
    const definitions = this.node.variableDefinitions ?? [];
    const { coerced, errors } = getVariableValues(schema, definitions, this.givenVariables, {
      maxErrors: 50,
    });
    if (errors) throw new InvalidOperation(errors);
    // With a prototype, a variable called $constructor would have a value when none was given.
    this.variables = Object.setPrototypeOf(coerced, null) as Variables;
  }

  /** For a document that Apollo does not read: that of a command, a job or a subscription. */
  static read(
    context: Pick<Context, "client">,
    schema: GraphQLSchema,
    source: string,
    request: OperationRequest,
  ): Operation {
    if (context.client) checkDocumentSize(source);
    const document = parse(source);
    const errors = validate(schema, document);
    if (errors.length > 0) throw new InvalidOperation(errors);
    return new Operation(context, schema, document, request);
  }

  get kind(): "query" | "mutation" | "subscription" {
    return this.node.operation;
  }

  get rootType(): GraphQLObjectType {
    return this.schema.getRootType(this.node.operation) as GraphQLObjectType;
  }

  /** By their names in the answer, in the order in which a mutation runs them. */
  rootFields(): Map<string, readonly FieldNode[]> {
    const { schema, fragments, variables, rootType, node } = this;
    return collectFields(schema, fragments, variables, rootType, node.selectionSet);
  }

  /** The same operation with just one of its root fields. */
  withOnly(selections: readonly FieldNode[]): Operation {
    const node = { ...this.node, selectionSet: { ...this.node.selectionSet, selections } };
    const document = { ...this.document, definitions: [node, ...Object.values(this.fragments)] };
    return new Operation({}, this.schema, document, { variables: this.givenVariables });
  }

  /** A field has the same arguments under each of its parents, so they are coerced once. */
  callOf(field: Field, node: FieldNode): FieldCall {
    if (field.args.length === 0) return callWithNoArguments(field);
    const known = this.calls.get(node);
    if (known?.field === field) return known;
    const call = callWith(field, node, this.variables);
    if (!known) this.checkInputSize("arguments", (this.argumentBytes += call.bytes));
    this.calls.set(node, call);
    return call;
  }

  /** Each fragment is folded once, however often it is spread. */
  fold<T>(fold: Fold<T>, withSkipped: boolean = false): T {
    const { schema } = this;
    const folded = new Map<string, T>();

    const ofFragment = (name: string): T => {
      if (!folded.has(name)) {
        const { selectionSet, typeCondition } = this.fragments[name];
        folded.set(name, ofSelections(selectionSet, typeNamed(typeCondition.name.value)));
      }
      return folded.get(name) as T;
    };
    const typeNamed = (name: string): GraphQLNamedType => schema.getType(name) as GraphQLNamedType;

    const ofSelection = (node: SelectionNode, parent: GraphQLNamedType): T => {
      if (node.kind === Kind.FRAGMENT_SPREAD) return ofFragment(node.name.value);
      if (node.kind === Kind.INLINE_FRAGMENT) {
        const type = node.typeCondition ? typeNamed(node.typeCondition.name.value) : parent;
        return ofSelections(node.selectionSet, type);
      }
      const field = fieldOf(parent, node);
      const { selectionSet } = node;
      const inside = selectionSet ? ofSelections(selectionSet, namedTypeOf(field)) : fold.nothing;
      return fold.field(inside, () => this.callOf(field, node));
    };

    const ofSelections = ({ selections }: SelectionSetNode, parent: GraphQLNamedType): T => {
      let all = fold.nothing;
      for (const node of selections)
        if (withSkipped || this.includes(node)) all = fold.both(all, ofSelection(node, parent));
      return all;
    };

    return ofSelections(this.node.selectionSet, this.rootType);
  }

  private includes(node: SelectionNode): boolean {
    if (!node.directives?.length) return true;
    return (
      getDirectiveValues(GraphQLSkipDirective, node, this.variables)?.if !== true &&
      getDirectiveValues(GraphQLIncludeDirective, node, this.variables)?.if !== false
    );
  }

  private checkInputSize(kind: string, bytes: number): void {
    if (bytes <= this.maxInputBytes) return;
    throw pastLimit(
      `The size of the ${kind} in bytes`,
      LIMITS.inputBytes,
      "Send several requests.",
    );
  }
}

const namedTypeOf = memoized(({ type }: Field) => getNamedType(type));

const fragmentsOf = memoized(({ definitions }: DocumentNode) => {
  const fragments = Object.create(null) as Record<string, FragmentDefinitionNode>;
  for (const definition of definitions)
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments[definition.name.value] = definition;
  return fragments;
});

function noSuchOperation(name: string | null | undefined): never {
  throw new GraphQLError(
    name == null
      ? "This document has several operations. Send exactly one, or choose it with operationName."
      : `This document has no operation named ${JSON.stringify(name)}.`,
  );
}
