import { FolkscopeError } from "../../basics/errors.ts";
import { normalizeName } from "../../folksonomy/normalize-name.ts";
import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import { connectionResolvers, PageInfo } from "./connection.ts";
import { listOf, postsOf } from "./lists.ts";
import { storedField } from "./load-entity.ts";
import { resources, tags, titleOf, users } from "./named.ts";
import { idOf, Node, nodeQueries } from "./nodes.ts";

export const resolvers: Resolvers = {
  Query: nodeQueries,
  Node,
  Dataset: {
    user: (dataset, { name }, context) => users.named(context, dataset, normalizeName(name)),
    tag: (dataset, { name }, context) => tags.named(context, dataset, normalizeTag(name)),
    resource: (dataset, { key }, context) => resources.named(context, dataset, normalizeName(key)),
    users: listOf(USERS),
    tags: listOf(TAGS),
    resources: listOf(RESOURCES),
    posts: postsOf("dataset"),
  },
  User: {
    id: idOf("User"),
    postCount: users.postCount,
    isSpammer: storedField(USERS, "isSpammer"),
    async attributes(user, args, context) {
      const attributes = await storedField(USERS, "attributes")(user, args, context);
      return Object.keys(attributes)
        .sort()
        .map((name) => ({ name, value: attributes[name] }));
    },
    posts: postsOf("user", users.postCount),
  },
  Tag: {
    id: idOf("Tag"),
    postCount: tags.postCount,
    posts: postsOf("tag", tags.postCount),
  },
  Resource: {
    id: idOf("Resource"),
    title: titleOf,
    url: storedField(RESOURCES, "url"),
    description: storedField(RESOURCES, "description"),
    isPublication: storedField(RESOURCES, "isPublication"),
    postCount: resources.postCount,
    posts: postsOf("resource", resources.postCount),
  },
  Post: {
    id: idOf("Post"),
    user: ({ dataset, userId }, _, context) => users.withId(context, dataset, userId),
    resource: ({ dataset, resourceId }, _, context) =>
      resources.withId(context, dataset, resourceId),
    tags: ({ dataset, tagIds }, _, context) =>
      tagIds.map((id) => tags.withId(context, dataset, id)),
    postedAt({ dataset, time }) {
      if (time !== null) return new Date(time);
      throw new FolkscopeError(
        "INSUFFICIENT_DATA",
        `Times are missing for posts of "${dataset.name}". Ask for postedAtIfKnown, or import a ` +
          "file that has a time column.",
      );
    },
    postedAtIfKnown: ({ time }) => (time === null ? null : new Date(time)),
  },
  PageInfo,
  UserConnection: connectionResolvers(),
  TagConnection: connectionResolvers(),
  ResourceConnection: connectionResolvers(),
  PostConnection: connectionResolvers(),
};
