import type { Resolvers } from "../../generated/graphql/index.ts";
import { globalId } from "../../store/reading/global-id.ts";
import {
  PAGES,
  REQUESTS,
  type PageRow,
  type RequestRow,
} from "../../store/reading/request-tables.ts";
import { USERS } from "../../store/reading/tables.ts";
import { connectionResolvers, type Connection } from "../entities/connection.ts";
import { listOf } from "../entities/lists.ts";
import { loadIfAny, type Entity } from "../entities/load-entity.ts";
import { idOf } from "../entities/nodes.ts";
import { loadPage, pageOfRow } from "./stored-page.ts";

export type RequestSource = Entity<RequestRow>;
export type RequestConnectionSource = Connection<RequestRow>;
export type PageConnectionSource = Connection<PageRow>;

export const resolvers: Resolvers = {
  Dataset: { requests: listOf(REQUESTS), pages: listOf(PAGES) },
  User: { requests: listOf(REQUESTS, "user_id") },
  Page: { id: ({ dataset, path }) => globalId("Page", dataset.id, path) },
  Request: {
    id: idOf("Request"),
    user: ({ dataset, userId }, _, context) => loadIfAny(context, dataset, USERS, userId),
    requestedAt: ({ time }) => (time === null ? null : new Date(time)),
    referer: ({ dataset, refererId }, _, context) => loadPage(context, dataset, refererId),
    target: ({ dataset, targetId }, _, context) => loadPage(context, dataset, targetId),
  },
  RequestConnection: connectionResolvers(),
  PageConnection: connectionResolvers(pageOfRow),
};
