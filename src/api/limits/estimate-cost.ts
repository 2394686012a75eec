import { getNamedType, getNullableType, isLeafType, isListType } from "graphql";
import { memoized } from "../../basics/memoized.ts";
import type { Field, FieldCall } from "../execution/field-call.ts";
import { LIMITS, pastLimit } from "./limits.ts";

/** What an answer would hold if each page were full. A list with no page size counts as one entry. */
export interface Estimate {
  readonly depth: number;
  /** Objects outside any list, and objects for each entry of a list that has no length yet. */
  readonly single: number;
  readonly perEntry: number;
}

export const NO_COST: Estimate = { depth: 0, single: 0, perEntry: 0 };

export function costOfBoth(left: Estimate, right: Estimate): Estimate {
  return {
    depth: Math.max(left.depth, right.depth),
    single: left.single + right.single,
    perEntry: left.perEntry + right.perEntry,
  };
}

export function costOfField({ field, pageSize }: FieldCall, inside: Estimate): Estimate {
  const { isList, isLeaf } = kindOf(field);
  const depth = inside.depth + 1;
  if (isLeaf) return { depth, single: 0, perEntry: 0 };
  // A connection is one object, whose page size is the length of its `nodes` and `edges`.
  const one = 1 + inside.single + inside.perEntry * (isList ? 1 : (pageSize ?? 1));
  if (!isList) return { depth, single: one, perEntry: 0 };
  if (pageSize === undefined) return { depth, single: 0, perEntry: one };
  return { depth, single: pageSize * one, perEntry: 0 };
}

/** Refuses an operation that is too deep, or whose page sizes multiply to too many objects. */
export function checkEstimate({ depth, single, perEntry }: Estimate): void {
  const cost = single + perEntry;
  if (depth > LIMITS.depth) throw pastLimit(`The depth of ${depth}`, LIMITS.depth);
  if (cost <= LIMITS.cost) return;
  const remedy = "Ask for smaller pages, or use an export.";
  throw pastLimit(`The cost of ${cost.toLocaleString("en")} objects`, LIMITS.cost, remedy);
}

const kindOf = memoized(({ type }: Field) => ({
  isList: isListType(getNullableType(type)),
  isLeaf: isLeafType(getNamedType(type)),
}));
