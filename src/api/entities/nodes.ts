import DataLoader from "dataloader";
import { derived } from "../../folksonomy/derived.ts";
import type { Resolvers, ResolversParentTypes } from "../../generated/graphql/index.ts";
import type { Dataset } from "../../store/datasets.ts";
import { globalId, parseGlobalId, type NodeType } from "../../store/reading/global-id.ts";
import { REQUESTS } from "../../store/reading/request-tables.ts";
import { POSTS, RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { requireAtMost } from "../limits/limits.ts";
import { requireScope } from "../limits/required-scopes.ts";
import { findPageSource } from "../trails/page-source.ts";
import { findEntity, type Entity } from "./load-entity.ts";
import { ifVisible } from "./visibility.ts";

const MAX_NODES = 100_000;

type Node = ResolversParentTypes["Node"];
type Finder = (context: Context, dataset: Dataset, key: string) => Promise<Node | undefined>;

const FINDERS: Record<NodeType, Finder> = {
  User: async (context, dataset, key) =>
    ifVisible(context, await findEntity(context, dataset, USERS, "id", Number(key))),
  Tag: async (context, dataset, key) =>
    ifVisible(context, await findEntity(context, dataset, TAGS, "id", Number(key))),
  Resource: async (context, dataset, key) =>
    ifVisible(context, await findEntity(context, dataset, RESOURCES, "id", Number(key))),
  Post: async (context, dataset, key) => findEntity(context, dataset, POSTS, "id", Number(key)),
  Page: findPageSource,
  async Request(context, dataset, key) {
    requireScope(context.scopes, "RESEARCH", "A request");
    return findEntity(context, dataset, REQUESTS, "id", Number(key));
  },
};

export function idOf(type: NodeType): (entity: Entity) => string {
  return ({ dataset, id }) => globalId(type, dataset.id, id);
}

export const nodeQueries: Resolvers["Query"] = {
  node: (_, { id }, context) => findNode(context, id),
  nodes(_, { ids }, context) {
    requireAtMost("The number of ids", ids.length, MAX_NODES);
    return Promise.all(ids.map((id) => findNode(context, id)));
  },
};

export const Node: Resolvers["Node"] = {
  __resolveType: (node) => (node as Node & { nodeType: NodeType }).nodeType,
};

async function findNode(context: Context, id: string): Promise<Node | undefined> {
  const { type, datasetId, key } = parseGlobalId(id);
  const dataset = await datasetsOf(context).load(datasetId);
  const node = dataset && (await FINDERS[type](context, dataset, key));
  return node && Object.assign({ nodeType: type }, node);
}

const datasetsOf = derived(
  ({ database }: Context) =>
    new DataLoader<number, Dataset | undefined>(async (ids) => {
      const prisma = await database.prisma();
      const found = await prisma.dataset.findMany({ where: { id: { in: [...ids] } } });
      const byId = new Map(found.map((dataset) => [dataset.id, dataset]));
      return ids.map((id) => byId.get(id));
    }),
);
