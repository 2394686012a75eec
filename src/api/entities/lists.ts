import type { GraphQLResolveInfo } from "graphql";
import type { PostFilter } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import { allOf, rowByRow } from "../../store/reading/conditions.ts";
import type { Candidates } from "../../store/reading/keyset.ts";
import { postCandidates, type PostOwner } from "../../store/reading/post-lists.ts";
import type { Statement } from "../../store/reading/statement.ts";
import { POSTS, type PostRow, type Row, type Table } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { pagerFor, type Connection } from "./connection.ts";
import { inMemory } from "./in-memory.ts";
import type { Entity } from "./load-entity.ts";
import type { PageArguments } from "./pager.ts";

interface ListArguments<Filter> extends PageArguments {
  readonly filter?: Filter | null;
  readonly includeUnposted?: boolean | null;
}

type ListResolver<R extends Row, Filter> = (
  parent: Dataset | Entity,
  args: ListArguments<Filter>,
  context: Context,
  info: GraphQLResolveInfo,
) => Connection<R>;

type CountResolver = (parent: Entity, args: unknown, context: Context) => number | Promise<number>;

/** Resolves a list of a table's rows: the data set's, or those whose `parentColumn` is an entity's. */
export function listOf<R extends Row, Filter>(
  table: Table<R, Filter>,
  parentColumn?: string,
): ListResolver<R, Filter> {
  const { name } = table;
  return listResolver(table, (statement, { filter, includeUnposted }) => {
    const condition = table.condition(statement, filter);
    const where = parentColumn
      ? `${name}.${parentColumn} = parent AND ${rowByRow(statement, name, condition)}`
      : allOf([condition, "postCount" in table.fields && !includeUnposted && "post_count > 0"]);
    return { from: statement.from(name), where, idColumn: `${name}.id` };
  });
}

/** Resolves a list of posts. `postCount` resolves its length when there is no filter. */
export function postsOf(
  owner: PostOwner,
  postCount?: CountResolver,
): ListResolver<PostRow, PostFilter> {
  return listResolver(
    POSTS,
    (statement, { filter }, context) =>
      postCandidates(statement, owner, filter, inMemory(context, statement.dataset)?.survey),
    postCount,
  );
}

function listResolver<R extends Row, Filter>(
  table: Table<R, Filter>,
  candidatesOf: (statement: Statement, args: ListArguments<Filter>, context: Context) => Candidates,
  countOf?: CountResolver,
): ListResolver<R, Filter> {
  return (parent, args, context, info) => {
    const dataset = "dataset" in parent ? parent.dataset : parent;
    const candidates = (statement: Statement): Candidates => candidatesOf(statement, args, context);
    const pager = pagerFor(context, info, { dataset, table, candidates }, args);
    const count = (): number | Promise<number> => {
      if (args.filter) return pager.count(parent.id);
      if ("dataset" in parent) return countOf?.(parent, args, context) ?? pager.count(parent.id);
      const key = `${dataset.id}@${dataset.version} ${table.name} ${Boolean(args.includeUnposted)}`;
      return keptCount(context, key, () => pager.count(parent.id));
    };
    return { pager, parent: parent.id, count };
  };
}

async function keptCount(
  { cache }: Context,
  key: string,
  count: () => Promise<number>,
): Promise<number> {
  const counted = cache.get<{ count: number }>(key) ?? { count: await count() };
  cache.set(key, counted);
  return counted.count;
}
