import { FolkscopeError } from "../../basics/errors.ts";
import { isStorable } from "../../formats/storable.ts";
import type { IntRange, TimeRange } from "../../generated/graphql/index.ts";
import type { PartitionedTable } from "../partitions/table-of.ts";
import { rowIdOf, type NodeType } from "./global-id.ts";
import type { Statement } from "./statement.ts";

export const MAX_CONDITIONS = 200;
const MAX_LIST_ENTRIES = 250_000;

/** Turns a part of a filter into an SQL condition. */
export type Condition<Value> = (statement: Statement, value: Value) => string;

interface Logic<Filter> {
  readonly and?: readonly Filter[] | null;
  readonly or?: readonly Filter[] | null;
  readonly not?: Filter | null;
}

type Fields<Filter> = {
  readonly [Name in Exclude<keyof Filter, keyof Logic<Filter>>]: Condition<
    NonNullable<Filter[Name]>
  >;
};

/**
 * The condition that a row is in the data set and meets every field that the filter gives. It names
 * the table without an alias, and so does each subquery, where the innermost table is the one meant.
 */
export function filterOn<Filter extends Logic<Filter>>(
  table: PartitionedTable,
  fields: Fields<Filter>,
): Condition<Filter | null | undefined> {
  const matches: Condition<Filter> = (statement, filter) => {
    countCondition(statement);
    return allFields(statement, filter, conditions);
  };
  const each = (statement: Statement, filters: readonly Filter[]): string[] =>
    filters.map((filter) => matches(statement, filter));
  const conditions: Record<string, Condition<never>> = {
    ...fields,
    and: (statement, filters: readonly Filter[]) => allOf(each(statement, filters)),
    or: (statement, filters: readonly Filter[]) =>
      `(${each(statement, filters).join(" OR ") || "false"})`,
    // SQL's NOT would drop a row with an unknown time from both a filter and its opposite.
    not: (statement, filter: Filter) => `(${matches(statement, filter)} IS NOT TRUE)`,
  };
  return (statement, filter) =>
    allOf([statement.inDataset(table), filter && matches(statement, filter)]);
}

/** A field that is null is as good as absent. */
export function allFields(
  statement: Statement,
  input: object,
  conditions: Readonly<Record<string, Condition<never>>>,
): string {
  const given = Object.entries(input).filter(([, value]) => value != null);
  return allOf(given.map(([name, value]) => conditions[name](statement, value as never)));
}

export function allOf(conditions: readonly (string | false | null | undefined)[]): string {
  return `(${conditions.filter(Boolean).join(" AND ") || "true"})`;
}

/** Unlike IN, EXISTS can always fall back on an index, so it is never quadratic. */
export function exists(from: string, ...conditions: string[]): string {
  return `EXISTS (SELECT FROM ${from} WHERE ${conditions.join(" AND ")})`;
}

/**
 * A condition for lists of many parents. As a join, a filter's subquery could run anew for each parent.
 * `IS TRUE` prevents that join, so each row is tested through an index or a hash table built once.
 */
export function rowByRow(statement: Statement, table: PartitionedTable, condition: string): string {
  return `${statement.inDataset(table)} AND ${condition} IS TRUE`;
}

export function isOneOf(column: string, type: string): Condition<readonly unknown[]> {
  return (statement, values) => {
    checkEntries((statement.listEntries += values.length));
    // Text that cannot be stored matches nothing, and PostgreSQL would refuse it.
    const sought = values.filter((value) => typeof value !== "string" || isStorable(value));
    return sought.length === 1
      ? `${column} = ${statement.bind(sought[0], type)}`
      : `${column} = ANY(${statement.bind(sought, `${type}[]`)})`;
  };
}

export function hasId(
  table: string,
  type: Exclude<NodeType, "Page">,
): Condition<readonly string[]> {
  return (statement, ids) => {
    const rowIds = checkLength(ids).map((id) => rowIdOf(type, statement.dataset, id));
    return isOneOf(`${table}.id`, "int")(statement, rowIds);
  };
}

/** Gives a text the spelling in which it would be stored. */
type Normalize = (text: string) => string;

export function isNamed(column: string, normalize: Normalize): Condition<readonly string[]> {
  return (statement, names) => isOneOf(column, "text")(statement, names.map(normalize));
}

/** As a range, which a prepared statement can look up in an index. Names are in code point order. */
export function hasPrefix(column: string, normalize: Normalize): Condition<string> {
  return (statement, given) => {
    if (!isStorable(given)) return "false";
    // A space at the end of a prefix is inside the name, and must not be trimmed.
    const prefix = normalize(`${given}-`).slice(0, -1);
    const end = statement.bind(`${prefix}\u{10FFFF}`, "text");
    return `${column} BETWEEN ${statement.bind(prefix, "text")} AND ${end}`;
  };
}

export function isTrue(expression: string): Condition<boolean> {
  return (_, wanted) => (wanted ? `(${expression})` : `NOT (${expression})`);
}

export function inRange(expression: string): Condition<IntRange> {
  return (statement, { min, max }) =>
    allOf([
      min != null && `${expression} >= ${statement.bind(min, "int")}`,
      max != null && `${expression} <= ${statement.bind(max, "int")}`,
    ]);
}

export function inPeriod(column: string): Condition<TimeRange> {
  return (statement, { from, before, isKnown }) =>
    allOf([
      from && `${column} >= ${statement.bind(from, "timestamptz")}`,
      before && `${column} < ${statement.bind(before, "timestamptz")}`,
      isKnown != null && isTrue(`${column} IS NOT NULL`)(statement, isKnown),
    ]);
}

export function countCondition(statement: Statement): void {
  if (++statement.conditions <= MAX_CONDITIONS) return;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `A filter may have ${MAX_CONDITIONS} parts at most. Put alternatives in one list, as in names: […].`,
  );
}

export function checkLength<T>(list: readonly T[]): readonly T[] {
  checkEntries(list.length);
  return list;
}

function checkEntries(count: number): void {
  if (count <= MAX_LIST_ENTRIES) return;
  throw new FolkscopeError(
    "LIMIT_EXCEEDED",
    `The lists in a filter have ${count} entries, and the limit is ${MAX_LIST_ENTRIES}.`,
  );
}
