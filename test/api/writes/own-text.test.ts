import { expect, test } from "vitest";
import { folderOf } from "../../support/files.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { textOf } from "../../exporting/download.ts";
import { mutate } from "./mutate.ts";

const READER = "a-token-that-may-only-read";
const folkscope = useFolkscope({ FOLKSCOPE_READ_TOKENS: READER });
const URL = "https://example.org/Guide";

let datasets = 0;
async function datasetWith(...posts) {
  const name = `texts ${++datasets}`;
  await folkscope.query(`mutation { createDataset(name: "${name}") { name } }`);
  for (const post of posts)
    await mutate(folkscope, name, "savePost", { post: { resource: URL, tags: ["web"], ...post } });
  return name;
}

const ANN = { user: "ann", title: "Ann's title", description: "Ann's note" };
const BOB = { user: "bob", title: "Bob's title" };

const ask = async (name, fields) =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;
const shown = async (name) =>
  (await ask(name, `resource(key: "${URL}") { title description }`)).resource;
const own = async (name) =>
  (await ask(name, "posts { nodes { title description resource { title description } } }")).posts
    .nodes;

test("a second user's text replaces nobody's, and the resource shows the first", async () => {
  const resource = { title: "Ann's title", description: "Ann's note" };
  expect(await own(await datasetWith(ANN, BOB))).toEqual([
    { ...resource, resource },
    { title: "Bob's title", description: null, resource },
  ]);
});

test.each([
  ["deletePost", { user: "ann", resource: URL }],
  ["eraseUser", { user: "ann" }],
  ["editPost", { user: "ann", resource: URL, title: "", description: " " }],
])("a note does not outlive %s", async (mutation, variables) => {
  const name = await datasetWith(ANN, BOB);
  await mutate(folkscope, name, mutation, variables);
  expect(await shown(name)).toEqual({ title: "Bob's title", description: null });
});

test("a derived data set shows no text of a post that it left out", async () => {
  const name = await datasetWith(ANN, BOB);
  await mutate(folkscope, name, "deriveDataset", {
    name: "bob's",
    filter: { user: { names: ["bob"] } },
  });
  expect(await shown("bob's")).toEqual({ title: "Bob's title", description: null });
});

test("editResource changes what everyone sees, until its text is removed again", async () => {
  const name = await datasetWith(ANN);
  const edit = (title) => mutate(folkscope, name, "editResource", { resource: URL, title });
  expect(await edit("Guide")).toEqual({ title: "Guide", url: URL, description: "Ann's note" });
  await mutate(folkscope, name, "editPost", { user: "ann", resource: URL, title: "Mine" });
  expect((await shown(name)).title).toBe("Guide");
  expect((await edit("")).title).toBe("Mine");
  await expect(
    mutate(folkscope, name, "editResource", { resource: "typo", title: "x" }),
  ).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("a post cannot change the URL or kind of a resource that others have", async () => {
  const name = await datasetWith(
    { user: "ann", resource: "r", isPublication: true },
    { user: "bob", resource: "r", url: "https://first.example/", isPublication: false },
    { user: "cy", resource: "r", url: "https://second.example/" },
  );
  expect(await ask(name, 'resource(key: "r") { url isPublication }')).toEqual({
    resource: { url: "https://first.example/", isPublication: true },
  });
});

test("search finds a resource by its address, and a post by its own text", async () => {
  const name = await datasetWith(ANN, BOB, { user: "ann", resource: "example.org" });
  const found = await ask(
    name,
    `resources(filter: { search: "EXAMPLE.org/guide title" }) { nodes { url } }
    posts(filter: { search: "bob's" }) { nodes { user { name } } }`,
  );
  expect(found).toEqual({
    resources: { nodes: [{ url: URL }] },
    posts: { nodes: [{ user: { name: "bob" } }] },
  });
});

test("an export imports again with each text where it was", async () => {
  const name = await datasetWith(
    ANN,
    BOB,
    { user: "cy" },
    { ...BOB, resource: "r" },
    { user: "cy", resource: "r" },
  );
  await mutate(folkscope, name, "editResource", { resource: "r", title: "Catalogue" });
  const csv = await textOf(folkscope, name, "assignments");
  await folkscope.import("again", folderOf({ "posts.csv": csv }));
  expect(await own("again")).toEqual(await own(name));
  await mutate(folkscope, "again", "eraseUser", { user: "ann" });
  expect(await shown("again")).toEqual({ title: "Bob's title", description: null });
});

test.each([false, true])(
  "nothing is public of a resource whose only post is deleted (catalogued: %s)",
  async (isCatalogued) => {
    const name = await datasetWith(ANN);
    if (isCatalogued)
      await mutate(folkscope, name, "editResource", { resource: URL, title: "Guide" });
    const { id } = (await ask(name, `resource(key: "${URL}") { id }`)).resource;
    const query = `{ node(id: "${id}") { ... on Resource { url } } dataset(name: "${name}") { resource(key: "${URL}") { url } } }`;
    const asReader = () =>
      folkscope.query(query, {}, { headers: { authorization: `Bearer ${READER}` } });
    expect(await asReader()).toEqual({ node: { url: URL }, dataset: { resource: { url: URL } } });
    await mutate(folkscope, name, "deletePost", { user: "ann", resource: URL });
    expect(await asReader()).toEqual({ node: null, dataset: { resource: null } });
  },
);

test("editPost keeps what another client has saved, and brings no deleted post back", async () => {
  const name = await datasetWith({ ...ANN, tags: ["a", "b"] });
  const edit = (changes) =>
    mutate(folkscope, name, "editPost", { user: "ann", resource: URL, ...changes });
  await Promise.all([
    edit({ addTags: ["C"] }),
    edit({ removeTags: ["a"] }),
    edit({ title: "New" }),
  ]);
  expect(await edit({})).toMatchObject({
    title: "New",
    description: "Ann's note",
    tags: [{ name: "b" }, { name: "c" }],
  });
  await expect(edit({ removeTags: ["b", "c"] })).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(edit({ addTags: ["b"], removeTags: ["B"] })).rejects.toMatchObject({
    code: "BAD_USER_INPUT",
  });
  await mutate(folkscope, name, "deletePost", { user: "ann", resource: URL });
  await expect(edit({ addTags: ["d"] })).rejects.toMatchObject({ code: "NOT_FOUND" });
});
