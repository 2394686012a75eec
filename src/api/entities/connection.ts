import type { FieldNode, GraphQLResolveInfo } from "graphql";
import type { PageInfoResolvers } from "../../generated/graphql/index.ts";
import type { List } from "../../store/reading/read-rows.ts";
import type { Row } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { perOperation } from "../per-operation.ts";
import type { Entity } from "./load-entity.ts";
import { Pager, type PageArguments } from "./pager.ts";

/** One parent's list. Nothing is read until a field asks for it. */
export interface Connection<R extends Row> {
  readonly pager: Pager<R>;
  readonly parent: number;
  readonly count: () => number | Promise<number>;
}

export interface PageInfoSource {
  hasNextPage(): boolean | Promise<boolean>;
  hasPreviousPage(): boolean | Promise<boolean>;
  startCursor(): string | null | Promise<string | null>;
  endCursor(): string | null | Promise<string | null>;
}

const pagersOf = perOperation(() => new Map<FieldNode, Map<string, Pager<Row>>>());

/** A field has the same arguments for each of its parents, so they share a pager. */
export function pagerFor<R extends Row>(
  context: Context,
  { fieldNodes: [field], fieldName, parentType }: GraphQLResolveInfo,
  list: List<R>,
  args: PageArguments,
): Pager<R> {
  const pagers = pagersOf(context).get(field) ?? new Map<string, Pager<Row>>();
  pagersOf(context).set(field, pagers);
  const key = `${list.dataset.id}@${list.dataset.version} ${parentType.name}`;
  if (!pagers.has(key)) {
    const first = parentType.getFields()[fieldName].args.find(({ name }) => name === "first");
    pagers.set(key, new Pager<Row>(context, list, args, first?.defaultValue as number));
  }
  return pagers.get(key) as Pager<R>;
}

export interface ConnectionResolvers<R extends Row, Node> {
  nodes(connection: Connection<R>): Promise<Node[]>;
  edges(connection: Connection<R>): Promise<{ node: Node; cursor: string }[]>;
  pageInfo(connection: Connection<R>): PageInfoSource;
  totalCount(connection: Connection<R>): number | Promise<number>;
}

export function connectionResolvers<R extends Row, Node = Entity<R>>(
  nodeOf: (entity: Entity<R>) => Node = (entity) => entity as Node,
): ConnectionResolvers<R, Node> {
  return {
    nodes: async ({ pager, parent }) => (await pager.page(parent)).nodes.map(nodeOf),
    edges: async ({ pager, parent }) =>
      (await pager.page(parent)).nodes.map((entity) => ({
        node: nodeOf(entity),
        cursor: pager.cursorOf(entity),
      })),
    pageInfo: pageInfoOf,
    totalCount: ({ count }) => count(),
  };
}

export const PageInfo: PageInfoResolvers = {
  hasNextPage: (page) => page.hasNextPage(),
  hasPreviousPage: (page) => page.hasPreviousPage(),
  startCursor: (page) => page.startCursor(),
  endCursor: (page) => page.endCursor(),
};

function pageInfoOf<R extends Row>({ pager, parent }: Connection<R>): PageInfoSource {
  const goesOn = async (isAhead: boolean): Promise<boolean> =>
    isAhead ? (await pager.page(parent)).hasMore : pager.hasBehind(parent);
  const cursorAt = async (index: number): Promise<string | null> => {
    const row = (await pager.page(parent)).nodes.at(index);
    return row ? pager.cursorOf(row) : null;
  };
  return {
    hasNextPage: () => goesOn(!pager.isBackward),
    hasPreviousPage: () => goesOn(pager.isBackward),
    startCursor: () => cursorAt(0),
    endCursor: () => cursorAt(-1),
  };
}
