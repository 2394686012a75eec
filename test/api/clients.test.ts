import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { relayStylePagination } from "@apollo/client/utilities";
import {
  commitMutation,
  createOperationDescriptor,
  Environment,
  fetchQuery,
  Network,
  RecordSource,
  Store,
} from "relay-runtime";
import { expect, test } from "vitest";
import { folderOf } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { AS_OWNER } from "../support/processes.ts";

const folkscope = useFolkscope();
const POSTS = ["r1", "r2", "r3"].map((resource) => ({ user: "ann", resource, tags: ["a"] }));

function apolloClient(cache = new InMemoryCache()) {
  const link = new HttpLink({ uri: `${folkscope.server.origin}/graphql`, headers: AS_OWNER });
  return new ApolloClient({ link, cache });
}

test("Apollo Client's cache keeps a list through other queries, and follows edits and deletions", async () => {
  await folkscope.write("apollo", POSTS);
  const client = apolloClient();
  const list = gql`
    {
      dataset(name: "apollo") {
        id
        posts {
          nodes {
            id
            tags {
              id
              name
            }
          }
        }
      }
    }
  `;
  const cachedTags = () =>
    client
      .readQuery({ query: list })
      ["dataset"].posts.nodes.map(({ tags }) => tags.map(({ name }) => name));
  await client.query({ query: list });
  await client.query({
    query: gql`
      {
        dataset(name: "apollo") {
          id
          tags {
            totalCount
          }
        }
      }
    `,
  });
  expect(cachedTags()).toEqual([["a"], ["a"], ["a"]]);

  await client.mutate({
    mutation: gql`
      mutation {
        editPost(dataset: "apollo", user: "ann", resource: "r2", addTags: "b") {
          id
          tags {
            id
            name
          }
        }
      }
    `,
  });
  await client.mutate({
    mutation: gql`
      mutation {
        removePosts(dataset: "apollo", posts: { user: "ann", resource: "r1" }) {
          deletedIds
        }
      }
    `,
    update(cache, { data }) {
      for (const id of data["removePosts"].deletedIds)
        cache.evict({ id: cache.identify({ __typename: "Post", id }) });
    },
  });
  expect(cachedTags()).toEqual([["a", "b"], ["a"]]);
});

test("Apollo Client joins pages with its own policy for connections", async () => {
  await folkscope.write("paged", POSTS);
  const posts = relayStylePagination(["filter", "orderBy"]);
  const client = apolloClient(
    new InMemoryCache({ typePolicies: { Dataset: { fields: { posts } } } }),
  );
  const query = gql`
    query ($after: String) {
      dataset(name: "paged") {
        id
        posts(first: 2, after: $after) {
          edges {
            cursor
            node {
              id
            }
          }
          pageInfo {
            endCursor
            hasNextPage
          }
        }
      }
    }
  `;
  const { data } = await client.query({ query });
  await client.query({
    query,
    variables: { after: data["dataset"].posts.pageInfo.endCursor },
    fetchPolicy: "network-only",
  });
  expect(client.readQuery({ query })["dataset"].posts.edges).toHaveLength(3);
});

const RELAY_SOURCE = `
  graphql\`fragment List_dataset on Dataset @refetchable(queryName: "ListPageQuery")
    @argumentDefinitions(first: { type: "Int", defaultValue: 2 }, after: { type: "String" }) {
    posts(first: $first, after: $after) @connection(key: "List_posts") { edges { node { resource { key } } } }
  }\`;
  graphql\`query ListQuery { dataset(name: "relay") { id ...List_dataset } }\`;
  graphql\`mutation ListRemoveMutation($connections: [ID!]!) {
    removePosts(dataset: "relay", posts: [{ user: "ann", resource: "r1" }]) {
      deletedIds @deleteEdge(connections: $connections)
    }
  }\`;`;

/** Runs Relay's compiler on a small project, and gives a way to load what it has made. */
function compileForRelay() {
  const config = {
    src: ".",
    schema: "schema.graphql",
    language: "javascript",
    eagerEsModules: false,
  };
  const folder = folderOf({
    "relay.config.json": JSON.stringify(config),
    "schema.graphql": readFileSync("schema.graphql", "utf8"),
    "List.js": RELAY_SOURCE,
  });
  const require = createRequire(import.meta.url);
  execFileSync(require("relay-compiler"), ["relay.config.json"], {
    cwd: folder,
    env: { FORCE_NO_WATCHMAN: "1" },
  });
  return (name) => require(join(folder, "__generated__", `${name}.graphql.js`));
}

test("Relay compiles a refetchable list, pages through it, and drops a deleted post", async () => {
  await folkscope.write("relay", POSTS);
  const artifact = compileForRelay();
  const environment = new Environment({
    network: Network.create(({ text }, variables) => folkscope.request(text, variables)),
    store: new Store(new RecordSource()),
  });
  const { dataset } = await fetchQuery(environment, artifact("ListQuery"), {}).toPromise();
  const owner = createOperationDescriptor(artifact("ListQuery"), {}).request;
  const list = { node: artifact("List_dataset"), dataID: dataset.id, variables: {}, owner };
  const posts = () => environment.lookup(list).data.posts;
  const keys = () => posts().edges.map(({ node }) => node.resource.key);
  expect(keys()).toEqual(["r1", "r2"]);

  const nextPage = { id: dataset.id, after: posts().pageInfo.endCursor };
  await fetchQuery(environment, artifact("ListPageQuery"), nextPage).toPromise();
  expect(keys()).toEqual(["r1", "r2", "r3"]);

  const variables = { connections: [`client:${dataset.id}:__List_posts_connection`] };
  await new Promise((onCompleted, onError) =>
    commitMutation(environment, {
      mutation: artifact("ListRemoveMutation"),
      variables,
      onCompleted,
      onError,
    }),
  );
  expect(keys()).toEqual(["r2", "r3"]);
});
