import { setImmediate } from "node:timers/promises";
import DataLoader from "dataloader";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Resolvers, ResolversParentTypes } from "../../generated/graphql/index.ts";
import { findDatasetsById, type Dataset } from "../../store/datasets.ts";
import { globalId, parseGlobalId, type NodeType } from "../../store/reading/global-id.ts";
import { REQUESTS } from "../../store/reading/request-tables.ts";
import { POSTS, RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import type { Context } from "../context.ts";
import { perOperation } from "../per-operation.ts";
import { requireAtMost } from "../limits/limits.ts";
import { requireScope } from "../execution/scopes.ts";
import { findPageSource } from "../trails/page-source.ts";
import { findEntity, type Entity } from "./load-entity.ts";
import { ifVisible } from "./visibility.ts";

const MAX_NODES = 100_000;
/** Other requests get their turn between batches. */
const NODES_PER_BATCH = 2000;

type Node = ResolversParentTypes["Node"];
type Finder = (context: Context, dataset: Dataset, key: string) => Promise<Node | undefined>;

const FINDERS: Record<NodeType, Finder> = {
  Dataset: async (_, dataset, key) => (key === "0" ? dataset : undefined),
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
  async nodes(_, { ids }, context) {
    requireAtMost("The number of ids", ids.length, MAX_NODES);
    const nodes: (Node | undefined)[] = [];
    for (let start = 0; start < ids.length; start += NODES_PER_BATCH) {
      if (start > 0) await setImmediate().then(() => context.signal.throwIfAborted());
      const batch = ids.slice(start, start + NODES_PER_BATCH);
      // An error in a list makes only its own entry null.
      nodes.push(...(await Promise.all(batch.map((id) => findNode(context, id).catch(asEntry)))));
    }
    return nodes;
  },
};

export const Node: Resolvers["Node"] = {
  __resolveType: (node) => (node as Node & { nodeType: NodeType }).nodeType,
};

function asEntry(error: unknown): Node {
  if (error instanceof FolkscopeError) return error as unknown as Node;
  throw error;
}

async function findNode(context: Context, id: string): Promise<Node | undefined> {
  const { type, datasetId, key } = parseGlobalId(id);
  const dataset = await datasetsOf(context).load(datasetId);
  const node = dataset && (await FINDERS[type](context, dataset, key));
  return node && Object.assign({ nodeType: type }, node);
}

const datasetsOf = perOperation(
  ({ database, signal }) =>
    new DataLoader<number, Dataset | undefined>(async (ids) => {
      const found = await database.read(signal, (client) => findDatasetsById(client, ids));
      const byId = new Map(found.map((dataset) => [dataset.id, dataset]));
      return ids.map((id) => byId.get(id));
    }),
);
