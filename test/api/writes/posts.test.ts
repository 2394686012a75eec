import { expect, test } from "vitest";
import { findDataset } from "../../../src/store/datasets.ts";
import { contentsOf } from "../../support/contents.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { mutate } from "./mutate.ts";

const folkscope = useFolkscope();
const ANN = { user: "ann", resource: "r1", tags: ["a", "b"], time: 10 };
const stored = (name) => findDataset(folkscope.store.database.pool, name);

test("a saved post is cleaned as an imported one is", async () => {
  await folkscope.write("cleaned", []);
  const post = {
    user: " Zoe\u0308 ",
    resource: " r ",
    tags: [" Web ", "WEB", "", "É"],
    postedAt: "2020-01-01",
    title: " T ",
  };
  expect(await mutate(folkscope, "cleaned", "savePost", { post })).toMatchObject({
    postedAt: "2020-01-01T00:00:00.000Z",
    tags: [{ name: "web" }, { name: "é" }],
    resource: { title: "T" },
  });
  expect((await contentsOf(folkscope, "cleaned")).posts).toMatchObject([
    { user: "Zoë", resource: "r" },
  ]);
});

test("an edit keeps the post's id and the times of the tags that stay", async () => {
  await folkscope.write("edited", [ANN]);
  const { dataset } = await folkscope.query(
    `{ dataset(name: "edited") { posts { nodes { id } } } }`,
  );
  const before = Date.now();
  const post = { user: "ann", resource: "r1", tags: ["c", "b"] };
  expect(await mutate(folkscope, "edited", "savePost", { post })).toMatchObject({
    id: dataset.posts.nodes[0].id,
    postedAt: "1970-01-01T00:00:10.000Z",
  });
  const [[added, addedAt], kept] = (await contentsOf(folkscope, "edited")).posts[0].tags;
  expect([added, kept]).toEqual(["c", ["b", 10_000]]);
  expect(addedAt).toBeGreaterThanOrEqual(before);
});

test.each([10, undefined])("saving a post of time %s as it is changes nothing", async (time) => {
  const name = `same ${time}`;
  await folkscope.write(name, [{ ...ANN, time }]);
  const before = [await contentsOf(folkscope, name), await stored(name)];
  await mutate(folkscope, name, "savePost", {
    post: { user: "ann", resource: "r1", tags: ["a", "b"] },
  });
  expect([await contentsOf(folkscope, name), await stored(name)]).toEqual(before);
});

test("the next recommendation shows what another process saved or deleted, with no new snapshot", async () => {
  await folkscope.write("live", [ANN]);
  const recommended = async () => {
    const { dataset } = await folkscope.query(
      `{ dataset(name: "live") { recommendTags(user: "ann", recommender: { algorithm: MP_U }) { tag { name } } } }`,
    );
    return dataset.recommendTags.map(({ tag }) => tag.name);
  };
  expect(await recommended()).toEqual(["a", "b"]);
  // Only a snapshot that is loaded anew could see this.
  const { id } = await stored("live");
  await folkscope.store.database.pool.query(
    "UPDATE tags SET name = 'reloaded' WHERE dataset_id = $1 AND name = 'a'",
    [id],
  );

  const saved = await folkscope.run([
    "query",
    `mutation { savePosts(dataset: "live", posts: [{ user: "ann", resource: "r2", tags: ["new", "b"] },
      { user: "bob", resource: "r1", tags: ["b"], title: "A new title" }]) { id } }`,
  ]);
  expect(saved.status).toBe(0);
  expect(await recommended()).toEqual(["b", "a", "new"]);
  const key = { user: "ann", resource: "r2" };
  expect(await mutate(folkscope, "live", "deletePost", key)).toBe(true);
  expect(await mutate(folkscope, "live", "deletePost", key)).toBe(false);
  expect((await recommended()).sort()).toEqual(["a", "b"]);
});

test("concurrent saves all arrive, and deleting counts each post once", async () => {
  await folkscope.write("busy", []);
  const keys = Array.from({ length: 20 }, (_, index) => ({
    user: `u${index % 4}`,
    resource: `r${index % 5}`,
  }));
  await Promise.all(
    keys.map((key) => mutate(folkscope, "busy", "savePost", { post: { ...key, tags: ["t"] } })),
  );
  expect((await contentsOf(folkscope, "busy")).posts).toHaveLength(20);
  const posts = [keys[0], keys[0], keys[1], { user: "nobody", resource: "r0" }];
  expect(await mutate(folkscope, "busy", "deletePosts", { posts })).toBe(2);
  expect((await contentsOf(folkscope, "busy")).posts).toHaveLength(18);
});

test.each([
  [{ tags: [" "] }, "In posts[1], there is no tag. To delete a post, use deletePost."],
  [{ user: " " }, "In posts[1], the user name is empty."],
  [{ tags: ["a\0"] }, 'the tag "a\\u0000" holds a NUL'],
  [{ tags: ["x".repeat(1001)] }, "longer than the limit of 1000 bytes"],
  [{ tags: Array.from({ length: 1001 }, (_, tag) => `t${tag}`) }, "at most 1000, but is 1001"],
  [{ postedAt: "0001-01-01" }, "is not a time"],
  [{ user: " bob" }, 'The post of "bob" on "r2" is given twice.'],
])("a bad post is named, and none of its batch is saved: %#", async (flaw, message) => {
  await folkscope.write("refused", [ANN]);
  const good = { user: "bob", resource: "r2", tags: ["a"] };
  const posts = [good, { ...good, user: "cy", ...flaw }];
  await expect(mutate(folkscope, "refused", "savePosts", { posts })).rejects.toThrow(message);
  expect((await contentsOf(folkscope, "refused")).posts).toHaveLength(1);
});

test("a mutation creates no data set by a slip of the name", async () => {
  await folkscope.write("notes", []);
  const post = { user: "ann", resource: "r", tags: ["a"] };
  await expect(mutate(folkscope, "ntoes", "savePost", { post })).rejects.toThrow(
    'Did you mean "notes"?',
  );
});

test("a renamed tag keeps its id, and a name in use is a conflict", async () => {
  await folkscope.write("renamed", [ANN]);
  const { dataset } = await folkscope.query(
    `{ dataset(name: "renamed") { tag(name: "a") { id } } }`,
  );
  const renamed = await mutate(folkscope, "renamed", "renameTag", { from: "A", to: " Z " });
  expect(renamed).toEqual({ id: dataset.tag.id, name: "z", postCount: 1 });
  await expect(mutate(folkscope, "renamed", "renameTag", { from: "z", to: "b" })).rejects.toThrow(
    "use mergeTags",
  );
});

test("merged tags keep the first place and the earliest time, and their beliefs add up", async () => {
  const [a, b, c] = ["a", "b", "c"].map((tag) => ({ type: "TAG", tag }));
  await folkscope.write("merged", [
    { ...ANN, tags: ["a", "c"], time: 20 },
    { ...ANN, tags: ["b"], time: 10 },
    { kind: "belief", matrix: "m", source: c, target: a, weight: 1 },
    { kind: "belief", matrix: "m", source: c, target: b, weight: 2 },
  ]);
  const merged = await mutate(folkscope, "merged", "mergeTags", { tags: ["a"], into: "b" });
  expect(merged).toMatchObject({ name: "b", postCount: 1 });
  expect(await contentsOf(folkscope, "merged")).toMatchObject({
    posts: [
      {
        time: 10_000,
        tags: [
          ["b", 10_000],
          ["c", 20_000],
        ],
      },
    ],
    beliefs: [{ source: c, target: b, weight: 3 }],
  });
});

test.each(["LDA", "PITF", "FM"])(
  "a stored %s model recommends no tag that was merged away",
  async (algorithm) => {
    const posts = Array.from({ length: 200 }, (_, post) => ({
      user: `u${post % 10}`,
      resource: `r${post}`,
      tags: ["a", "bc"[post % 2]],
      time: post,
    }));
    await folkscope.write(algorithm, [...posts, { ...ANN, tags: ["typo"] }]);
    const recommended = async () => {
      const { dataset } = await folkscope.query(`{ dataset(name: "${algorithm}") {
      recommendTags(user: "ann", resource: "r1", recommender: { algorithm: ${algorithm} }) { tag { name } } } }`);
      return dataset.recommendTags.map(({ tag }) => tag.name);
    };
    expect(await recommended()).toContain("typo");
    await mutate(folkscope, algorithm, "mergeTags", { tags: ["typo"], into: "a" });
    expect(["a", "b", "c"]).toEqual(expect.arrayContaining(await recommended()));
  },
);

test("requests are read by the site's routes, and nothing else of an address is kept", async () => {
  await folkscope.query(
    `mutation { createDataset(name: "blog", routes: ["/topics/:tag"]) { name } }`,
  );
  const requests = [
    { user: "ann", referer: "https://www.blog.example/topics/Web?q=secret", target: "/topics/css" },
    {
      referer: "https://search.example/?q=secret",
      target: "https://blog.example/about",
      status: 404,
    },
  ];
  const record = (variables) =>
    mutate(folkscope, "blog", "recordRequests", { requests, ...variables });
  await expect(record({})).rejects.toThrow("Give its host as `site`.");
  expect(await record({ site: "blog.example" })).toBe(2);
  await expect(record({ site: "other.example" })).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(record({ requests: [{ target: "https://other.example/" }] })).rejects.toThrow(
    "is not on blog.example",
  );
  expect((await contentsOf(folkscope, "blog")).requests).toMatchObject([
    { user: "ann", referer: { tag: "web" }, target: { tag: "css" }, method: "GET", status: 200 },
    { user: null, referer: "external", target: "other", status: 404 },
  ]);
});

test("attributes are cleaned as in a user table, and a spammer counts in no recommendation", async () => {
  await folkscope.write("people", [ANN, { ...ANN, user: "bob", tags: ["spam"] }]);
  const set = (variables) =>
    mutate(folkscope, "people", "setUserAttributes", { user: "bob", ...variables });
  expect(await set({ attributes: [{ name: "Gender", value: "M" }], isSpammer: true })).toEqual({
    name: "bob",
    isSpammer: true,
  });
  await expect(set({ attributes: [{ name: "Spammer", value: "1" }] })).rejects.toThrow(
    "use isSpammer",
  );
  expect((await contentsOf(folkscope, "people")).users[1].attributes).toEqual({ gender: "male" });
  const { dataset } = await folkscope.query(
    `{ dataset(name: "people") { recommendTags(recommender: { algorithm: MP }) { tag { name } } } }`,
  );
  expect(dataset.recommendTags).toEqual([{ tag: { name: "a" } }, { tag: { name: "b" } }]);
});
