import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { Database } from "../../src/store/database.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { loadFolksonomy } from "../../src/store/loading/load-folksonomy.ts";
import { loadRevision } from "../../src/store/loading/load-revision.ts";
import { revise } from "../../src/folksonomy/revise.ts";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { createDatabase, useDatabase } from "../support/database.ts";
import { namedPosts } from "../support/posts.ts";

const store = useDatabase();
let datasets = 0;
const newName = () => `set ${++datasets}`;
const asRecords = (posts) => posts.map((post) => ({ kind: "post", ...post }));
const find = (name) => findDataset(store.database.pool, name);
const load = async (name) => loadFolksonomy(store.database.pool, await find(name));

function write(name, files, options = {}) {
  return writeDataset(store.database, name, options, async (writer) => {
    for (const records of files) {
      for (const record of records) await writer.write([record]);
      await writer.endFile();
    }
  });
}

async function select(name, text) {
  return (await store.database.pool.query(text, [(await find(name)).id])).rows;
}

function contents(folksonomy) {
  return {
    posts: namedPosts(folksonomy),
    assignedAt: [...folksonomy.posts.assignedAt],
    tagCounts: [...folksonomy.tagCounts],
    histories: Array.from({ length: folksonomy.users.size }, (_, user) => [
      ...folksonomy.postsOfUser(user),
    ]),
  };
}

test("however posts are cut into batches and writes, the store holds the same folksonomy", async () => {
  const property = fc.asyncProperty(
    anyPosts,
    anyPosts,
    fc.integer({ min: 1, max: 30 }),
    async (first, second, batchSize) => {
      const name = newName();
      await write(name, [asRecords(first)], { batchSize });
      const [earlier, { version }] = [await load(name), await find(name)];
      await write(name, [asRecords(second)], { batchSize });

      const whole = buildFolksonomy([...first, ...second]);
      expect(contents(await load(name))).toEqual(contents(whole));
      const revision = await loadRevision(store.database.pool, await find(name), earlier, version);
      const revised = revise(earlier, revision);
      expect(contents(revised)).toEqual(contents(whole));
      expect(contents(earlier)).toEqual(contents(buildFolksonomy(first)));
      const counts = await select(
        name,
        "SELECT post_count FROM tags WHERE dataset_id = $1 ORDER BY id",
      );
      expect(counts.map((row) => row.post_count)).toEqual([...whole.tagCounts]);
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

const page = (name) => ({ type: "NAMED", name });
const request = (time, detail = "") => ({
  kind: "request",
  user: "ann",
  time,
  referer: page("a"),
  target: { type: "TAG", tag: "t" },
  detail,
});

const EVERY_KIND = [
  { kind: "post", user: "ann", resource: "r", tags: ["t"], time: -1.5 },
  { kind: "post", user: "bob", resource: "r", tags: ["t"] },
  { kind: "resource", key: "r", title: "Café", isPublication: true },
  { kind: "user", name: "ann", attributes: new Map([["__proto__", "x"]]) },
  { kind: "state", name: "a" },
  { kind: "belief", matrix: "links", source: page("a"), target: page("b"), weight: 2 },
  request(10.001),
  request(undefined),
];

test("writing the same records twice changes nothing, not even the version", async () => {
  const name = newName();
  await write(name, [EVERY_KIND]);
  const before = await find(name);
  const counts = await write(name, [EVERY_KIND]);
  expect(counts).toMatchObject({ newAssignments: 0, newRequests: 0, changedBeliefs: 0 });
  expect(await find(name)).toEqual(before);
  const folksonomy = await load(name);
  expect([...folksonomy.posts.time]).toEqual([-1.5, NaN]);
  expect(folksonomy.titleOf(0)).toBe("Café");
  expect(
    await select(name, "SELECT attributes::text FROM users WHERE dataset_id = $1 AND id = 0"),
  ).toEqual([{ attributes: '{"__proto__": "x"}' }]);
});

test("overlapping logs double nothing, and equal requests in one second stay two", async () => {
  const older = [request(1), request(2), request(2)];
  const newer = [request(2), request(2), request(2), request(2, "?start=20"), request(3)];
  expect((await write(newName(), [older, newer], { batchSize: 1 })).newRequests).toBe(6);
});

test("each request is kept as often as any one file has it, be its time exact or a whole day", () => {
  const any = fc.tuple(fc.constantFrom(1, 0, 86_400, -86_400), fc.constantFrom("?a", "?b"));
  const files = fc.array(fc.array(any, { maxLength: 12 }), { minLength: 1, maxLength: 3 });
  const keepsTheMost = async (files) => {
    const copies = (kind) =>
      files.map((file) => file.filter((other) => `${other}` === kind).length);
    const kinds = [...new Set(files.flat().map(String))];
    const wanted = kinds.reduce((sum, kind) => sum + Math.max(...copies(kind)), 0);
    const name = newName();
    const records = files.map((file) => file.map(([time, detail]) => request(time, detail)));
    expect((await write(name, records, { batchSize: 3 })).newRequests).toBe(wanted);
    expect(await select(name, "SELECT FROM requests WHERE dataset_id = $1")).toHaveLength(wanted);
  };
  return fc.assert(fc.asyncProperty(files, keepsTheMost), { seed: 1, numRuns: 20 });
});

test("untimed requests repeat only where a file starts with a whole earlier one", async () => {
  const [a, b, c] = ["a", "b", "c"].map((detail) => request(undefined, detail));
  expect(
    (
      await write(newName(), [
        [a, b],
        [a, b, c],
      ])
    ).newRequests,
  ).toBe(3);
  expect(
    (
      await write(newName(), [
        [a, b],
        [b, a],
      ])
    ).newRequests,
  ).toBe(4);
});

test("a spammer's posts stay stored and leave the snapshot", async () => {
  const name = newName();
  await write(name, [EVERY_KIND]);
  await write(name, [[{ kind: "user", name: "bob", attributes: new Map(), isSpammer: true }]]);
  expect(namedPosts(await load(name)).map(({ user }) => user)).toEqual(["ann"]);
  expect(await select(name, "SELECT id FROM posts WHERE dataset_id = $1")).toHaveLength(2);
  const { version, revisableFrom } = await find(name);
  expect(revisableFrom).toBe(version);
});

test("a write that fails leaves no data set behind", async () => {
  const name = newName();
  const records = [...EVERY_KIND, { kind: "post", user: "ann", resource: "r", tags: ["a\0"] }];
  await expect(write(name, [records], { batchSize: 1 })).rejects.toThrow(
    'The tag "a\\u0000" holds a NUL',
  );
  expect(await find(name)).toBeUndefined();
});

test("a resource's key can be longer than a B-tree allows", async () => {
  const name = newName();
  const resource = fc.sample(fc.uuid(), 300).join("/");
  for (const user of ["ann", "bob"])
    await write(name, [asRecords([{ user, resource, tags: ["t"] }])]);
  expect(await select(name, "SELECT post_count FROM resources WHERE dataset_id = $1")).toEqual([
    { post_count: 2 },
  ]);
});

test("a large write is planned for its own rows, after a vacuum has found the tables empty", async () => {
  const database = await Database.open({ url: await createDatabase() });
  onTestFinished(() => database.close());
  const posts = Array.from({ length: 6000 }, (_, index) => ({
    user: `u${index % 9}`,
    resource: `r${index}`,
    tags: ["t"],
  }));
  await writeDataset(database, "large", { batchSize: 1000 }, async (writer) => {
    await writer.write(asRecords(posts.slice(0, 1000)));
    await writer.written();
    await database.pool.query("VACUUM ANALYZE posts");
    await writer.write(asRecords(posts.slice(1000)));
    await writer.written();
    const { rows } = await writer.change.client.query(
      "SELECT reltuples FROM pg_class WHERE relname = 'posts'",
    );
    expect(rows).toEqual([{ reltuples: 6000 }]);
  });
});
