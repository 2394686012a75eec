import type { GraphQLResolveInfo } from "graphql";
import type { Dataset } from "../../store/datasets.ts";
import { allOf } from "../../store/reading/conditions.ts";
import type { Statement } from "../../store/reading/statement.ts";
import type { Relation, Row, Table } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { pagerFor, type Connection } from "./connection.ts";
import type { Entity } from "./load-entity.ts";
import type { PageArguments } from "./pager.ts";

interface ListArguments<Filter> extends PageArguments {
  readonly filter?: Filter | null;
  readonly includeUnposted?: boolean | null;
}

type ListResolver<Parent, R extends Row, Filter> = (
  parent: Parent,
  args: ListArguments<Filter>,
  context: Context,
  info: GraphQLResolveInfo,
) => Connection<R>;

/** Resolves a data set's list of a table's rows. */
export function listOf<R extends Row, Filter>(
  table: Table<R, Filter>,
): ListResolver<Dataset, R, Filter> {
  return (dataset, args, context, info) => {
    const postedOnly = "postCount" in table.fields && !args.includeUnposted;
    const where = (statement: Statement): string =>
      allOf([table.condition(statement, args.filter), postedOnly && "post_count > 0"]);
    const pager = pagerFor(context, info, { dataset, table, where }, args);
    const parent = dataset.id;
    if (args.filter) return { pager, parent };
    const storedCount = async (): Promise<number> => {
      const key = `${dataset.id}@${dataset.version} count of ${table.name} ${postedOnly}`;
      const known = context.cache.get<{ count: number }>(key);
      if (known) return known.count;
      const count = await pager.count(parent);
      context.cache.set(key, { count });
      return count;
    };
    return { pager, parent, storedCount };
  };
}

/** Resolves the list of the rows that belong to an entity. `countOf` gives its whole length. */
export function relatedListOf<R extends Row, Filter>(
  table: Table<R, Filter>,
  relation: Relation,
  countOf?: (parent: Entity, args: unknown, context: Context) => number | Promise<number>,
): ListResolver<Entity, R, Filter> {
  return (parent, args, context, info) => {
    const where = (statement: Statement): string => table.condition(statement, args.filter);
    const list = { dataset: parent.dataset, table, where, relation };
    return {
      pager: pagerFor(context, info, list, args),
      parent: parent.id,
      storedCount: countOf && !args.filter ? () => countOf(parent, args, context) : undefined,
    };
  };
}
