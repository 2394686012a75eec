import {
  getNamedType,
  getOperationAST,
  Kind,
  OperationTypeNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
  valueFromASTUntyped,
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLSchema,
  type OperationDefinitionNode,
  type SelectionSetNode,
} from "graphql";

export type Variables = Readonly<Record<string, unknown>>;

/** A field as an operation selects it. Its arguments are as given: not coerced, with no defaults. */
export interface SelectedField<T> {
  readonly definition: GraphQLField<unknown, unknown>;
  readonly given: Variables;
  /** What the fold made of the fields selected inside it. */
  readonly inside: T;
}

export interface Fold<T> {
  readonly nothing: T;
  field(field: SelectedField<T>): T;
  both(left: T, right: T): T;
}

/** The fields that no type lists among its own. */
const META_FIELDS = new Map(
  [SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef].map((field) => [field.name, field]),
);

/** One operation of a valid document, with its variables, to be looked over before it runs. */
export class Operation {
  readonly schema: GraphQLSchema;
  readonly node: OperationDefinitionNode;
  readonly document: DocumentNode;
  /** As given, with the document's defaults. */
  readonly variables: Variables;

  private constructor(
    schema: GraphQLSchema,
    document: DocumentNode,
    node: OperationDefinitionNode,
    variables: Variables,
  ) {
    this.schema = schema;
    this.document = document;
    this.node = node;
    const all = (this.variables = { ...variables });
    for (const { variable, defaultValue } of node.variableDefinitions ?? []) {
      const name = variable.name.value;
      if (defaultValue && !Object.hasOwn(variables, name))
        all[name] = valueFromASTUntyped(defaultValue);
    }
  }

  /** Nothing if the document has no such operation. */
  static of(
    schema: GraphQLSchema,
    document: DocumentNode,
    name?: string | null,
    variables?: Variables | null,
  ): Operation | undefined {
    const node = getOperationAST(document, name);
    return node ? new Operation(schema, document, node, variables ?? {}) : undefined;
  }

  get isSubscription(): boolean {
    return this.node.operation === OperationTypeNode.SUBSCRIPTION;
  }

  /** Sums up the fields from the leaves. Each fragment is folded once, however often it is spread. */
  fold<T>(fold: Fold<T>): T {
    const { schema } = this;
    const fragments = new Map<string, T>();

    const ofFragment = (name: string): T => {
      for (const definition of fragments.has(name) ? [] : this.document.definitions) {
        if (definition.kind !== Kind.FRAGMENT_DEFINITION || definition.name.value !== name)
          continue;
        fragments.set(
          name,
          ofSelections(
            definition.selectionSet,
            schema.getType(definition.typeCondition.name.value),
          ),
        );
      }
      return fragments.get(name) as T;
    };

    const ofField = (node: FieldNode, parent: ParentType): T => {
      const definition =
        META_FIELDS.get(node.name.value) ??
        (parent as GraphQLObjectType).getFields()[node.name.value];
      const given: Record<string, unknown> = {};
      for (const { name, value } of node.arguments ?? [])
        given[name.value] = valueFromASTUntyped(value, this.variables);
      return fold.field({
        definition,
        given,
        inside: ofSelections(node.selectionSet, getNamedType(definition.type)),
      });
    };

    const ofSelections = (set: SelectionSetNode | undefined, parent: ParentType): T => {
      let all = fold.nothing;
      for (const node of set?.selections ?? []) {
        if (node.kind === Kind.FIELD) all = fold.both(all, ofField(node, parent));
        else if (node.kind === Kind.FRAGMENT_SPREAD)
          all = fold.both(all, ofFragment(node.name.value));
        else {
          const type = node.typeCondition ? schema.getType(node.typeCondition.name.value) : parent;
          all = fold.both(all, ofSelections(node.selectionSet, type));
        }
      }
      return all;
    };

    return ofSelections(this.node.selectionSet, schema.getRootType(this.node.operation));
  }
}

type ParentType = GraphQLNamedType | null | undefined;
