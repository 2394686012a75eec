import { FolkscopeError } from "../../basics/errors.ts";
import { normalizeTag } from "../../folksonomy/normalize-tag.ts";
import type { Resolvers } from "../../generated/graphql/index.ts";
import { POSTS, POSTS_OF, RESOURCES, TAGS, USERS } from "../../store/reading/tables.ts";
import { connectionResolvers, PageInfo } from "./connection.ts";
import { listOf, relatedListOf } from "./lists.ts";
import { findEntity, loadEntity, storedField } from "./load-entity.ts";
import { idOf, Node, nodeQueries } from "./nodes.ts";
import { ifVisible } from "./visibility.ts";

export const resolvers: Resolvers = {
  Query: nodeQueries,
  Node,
  Dataset: {
    user: async (dataset, { name }, context) =>
      ifVisible(context, await findEntity(context, dataset, USERS, "name", name)),
    async tag(dataset, { name }, context) {
      const tag = await findEntity(context, dataset, TAGS, "name", normalizeTag(name));
      return tag?.postCount ? tag : null;
    },
    resource: async (dataset, { key }, context) =>
      ifVisible(context, await findEntity(context, dataset, RESOURCES, "key", key)),
    users: listOf(USERS),
    tags: listOf(TAGS),
    resources: listOf(RESOURCES),
    posts: listOf(POSTS),
  },
  User: {
    id: idOf("User"),
    postCount: storedField(USERS, "postCount"),
    isSpammer: storedField(USERS, "isSpammer"),
    async attributes(user, args, context) {
      const attributes = await storedField(USERS, "attributes")(user, args, context);
      return Object.keys(attributes)
        .sort()
        .map((name) => ({ name, value: attributes[name] }));
    },
    posts: relatedListOf(POSTS, POSTS_OF.user, storedField(USERS, "postCount")),
  },
  Tag: {
    id: idOf("Tag"),
    postCount: storedField(TAGS, "postCount"),
    posts: relatedListOf(POSTS, POSTS_OF.tag, storedField(TAGS, "postCount")),
  },
  Resource: {
    id: idOf("Resource"),
    title: storedField(RESOURCES, "title"),
    url: storedField(RESOURCES, "url"),
    description: storedField(RESOURCES, "description"),
    isPublication: storedField(RESOURCES, "isPublication"),
    postCount: storedField(RESOURCES, "postCount"),
    posts: relatedListOf(POSTS, POSTS_OF.resource, storedField(RESOURCES, "postCount")),
  },
  Post: {
    id: idOf("Post"),
    user: ({ dataset, userId }, _, context) => loadEntity(context, dataset, USERS, userId),
    resource: ({ dataset, resourceId }, _, context) =>
      loadEntity(context, dataset, RESOURCES, resourceId),
    tags: ({ dataset, tagIds }, _, context) =>
      tagIds.map((id) => loadEntity(context, dataset, TAGS, id)),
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
