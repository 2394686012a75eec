import { __Schema, getNamedType, getNullableType, isLeafType, isListType } from "graphql";
import { FolkscopeError } from "../../basics/errors.ts";
import { derived } from "../../folksonomy/derived.ts";
import { LIMITS, pastLimit } from "./limits.ts";
import type { Fold, Operation, SelectedField } from "./operation.ts";

/** A list with no page size, such as a post's tags, counts as this many objects. */
const TYPICAL_LIST_LENGTH = 5;
/** Introspection's list of all types is the one such list that is always long. */
const ALL_TYPES = { definition: __Schema.getFields().types, length: 200 };

interface Extent {
  readonly depth: number;
  readonly largestPage: number;
  /** Objects outside any list, and objects for each entry of a list that has no length yet. */
  readonly single: number;
  readonly perEntry: number;
}

const EXTENT: Fold<Extent> = {
  nothing: { depth: 0, largestPage: 0, single: 0, perEntry: 0 },

  both: (left, right) => ({
    depth: Math.max(left.depth, right.depth),
    largestPage: Math.max(left.largestPage, right.largestPage),
    single: left.single + right.single,
    perEntry: left.perEntry + right.perEntry,
  }),

  field(field) {
    const { inside } = field;
    const { isList, isLeaf } = shapeOf(field.definition);
    const page = pageSizeOf(field);
    const depth = inside.depth + 1;
    const largestPage = Math.max(inside.largestPage, page ?? 0);
    if (isLeaf) return { depth, largestPage, single: 0, perEntry: 0 };
    // A connection is one object, whose page size is the length of its `nodes` and `edges`.
    const one =
      1 + inside.single + inside.perEntry * ((isList ? undefined : page) ?? TYPICAL_LIST_LENGTH);
    if (!isList) return { depth, largestPage, single: one, perEntry: 0 };
    const length =
      field.definition === ALL_TYPES.definition
        ? ALL_TYPES.length
        : (page ?? Object.values(field.given).find(Array.isArray)?.length);
    if (length === undefined) return { depth, largestPage, single: 0, perEntry: one };
    return { depth, largestPage, single: length * one, perEntry: 0 };
  },
};

/** Refuses an operation that is too deep, or whose page sizes multiply to too many objects. */
export function checkCost(operation: Operation): void {
  const { depth, largestPage, single, perEntry } = operation.fold(EXTENT);
  const cost = single + perEntry * TYPICAL_LIST_LENGTH;
  const remedy = "Ask for smaller pages, or use an export.";
  if (depth > LIMITS.depth) throw pastLimit(`The depth of ${depth}`, LIMITS.depth);
  if (largestPage > LIMITS.pageSize)
    throw pastLimit(`The page size of ${largestPage}`, LIMITS.pageSize, remedy);
  if (cost > LIMITS.cost)
    throw pastLimit(`The cost of ${cost.toLocaleString("en")} objects`, LIMITS.cost, remedy);
}

/** For the data's owner, whom no limit binds, only a negative page size is refused. */
export function checkPageSizes(operation: Operation): void {
  operation.fold(EXTENT);
}

function pageSizeOf({ definition, given }: SelectedField<Extent>): number | undefined {
  let size: number | undefined;
  for (const name of ["first", "last"]) {
    const value = given[name];
    if (typeof value !== "number") continue;
    if (value < 0)
      throw new FolkscopeError(
        "BAD_USER_INPUT",
        `${name} of ${definition.name} must not be negative, but is ${value}.`,
      );
    size = Math.max(size ?? 0, value);
  }
  return size ?? shapeOf(definition).defaultPageSize;
}

const shapeOf = derived(({ type, args }: SelectedField<Extent>["definition"]) => ({
  isList: isListType(getNullableType(type)),
  isLeaf: isLeafType(getNamedType(type)),
  defaultPageSize: args.find(({ name }) => name === "first")?.defaultValue as number | undefined,
}));
