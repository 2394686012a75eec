import {
  getNamedType,
  isAbstractType,
  isLeafType,
  Kind,
  visit,
  type DocumentNode,
  type FieldNode,
  type GraphQLNamedType,
  type GraphQLObjectType,
} from "graphql";
import { collectSubfields } from "graphql/execution/collectFields.js";
import { memoized } from "../../basics/memoized.ts";
import { fieldOf, type Operation } from "./operation.ts";

/** Quotes, a colon, a comma and a short value. */
const BYTES_AROUND_NAME = 12;

/** What each object of one type adds to an answer, under one field of a document. */
export interface Selection {
  readonly type: GraphQLObjectType;
  readonly fields: number;
  readonly bytes: number;
  /** graphql-js reads the literal arguments of these fields again for each object. */
  readonly literalBytes: number;
  /** The fields with no resolver, which the guard never sees and so measures with their parent. */
  readonly unguarded: readonly UnguardedField[];
}

interface UnguardedField {
  readonly name: string;
  /** Absent for a leaf. */
  readonly type: GraphQLNamedType | undefined;
  readonly nodes: readonly FieldNode[];
}

/** For each field of a document: one selection for each type of object that it has returned. */
type Kept = WeakMap<readonly FieldNode[], readonly Selection[]>;

const keptForAll: Kept = new WeakMap();

/** The selections of one operation, as its executor collects them. */
export class Selections {
  private readonly operation: Operation;
  private readonly kept: Kept;

  constructor(operation: Operation) {
    this.operation = operation;
    // @skip and @include can make them depend on the variables.
    this.kept = hasDirectives(operation.document) ? new WeakMap() : keptForAll;
  }

  of(object: unknown, type: GraphQLNamedType, nodes: readonly FieldNode[]): Selection {
    const first = this.kept.get(nodes)?.[0];
    if (first?.type === type) return first;
    const actual = this.typeOf(object, type);
    const known = this.kept.get(nodes) ?? [];
    let selection = known.find((one) => one.type === actual);
    if (!selection) this.kept.set(nodes, [...known, (selection = this.collect(actual, nodes))]);
    return selection;
  }

  private typeOf(object: unknown, type: GraphQLNamedType): GraphQLObjectType {
    if (!isAbstractType(type)) return type as GraphQLObjectType;
    const { resolveType } = type as unknown as { resolveType: (object: unknown) => string };
    return this.operation.schema.getType(resolveType(object)) as GraphQLObjectType;
  }

  private collect(type: GraphQLObjectType, parents: readonly FieldNode[]): Selection {
    const { schema, fragments, variables } = this.operation;
    const selected = collectSubfields(schema, fragments, variables, type, parents);
    const unguarded: UnguardedField[] = [];
    let [bytes, literalBytes] = [0, 0];
    for (const [key, nodes] of selected) {
      const field = fieldOf(type, nodes[0]);
      bytes += key.length + BYTES_AROUND_NAME;
      for (const { loc } of nodes[0].arguments ?? []) literalBytes += loc ? loc.end - loc.start : 0;
      if (field.resolve) continue;
      const inner = getNamedType(field.type);
      unguarded.push({ name: field.name, type: isLeafType(inner) ? undefined : inner, nodes });
    }
    return { type, fields: selected.size, bytes, literalBytes, unguarded };
  }
}

const hasDirectives = memoized((document: DocumentNode) => {
  let found = false;
  visit(document, { [Kind.DIRECTIVE]: () => void (found = true) });
  return found;
});
