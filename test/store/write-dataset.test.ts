import fc from "fast-check";
import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { findDataset } from "../../src/store/datasets.ts";
import { loadFolksonomy } from "../../src/store/loading/load-folksonomy.ts";
import { loadRevision } from "../../src/store/loading/load-revision.ts";
import { revise } from "../../src/folksonomy/revise.ts";
import { writeDataset } from "../../src/store/writing/write-dataset.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { useDatabase } from "../support/database.ts";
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

test("posts whose rows stand far apart are stored as if they stood together", async () => {
  const rows = ["a", "b", "c", "d"].flatMap((tag, turn) =>
    Array.from({ length: 1500 }, (_, n) => ({
      user: `u${n % 7}`,
      resource: `r${n * (turn < 3 ? 1 : 2)}`,
      tags: [tag],
      time: 9 - turn,
    })),
  );
  const name = newName();
  await write(name, [asRecords(rows)], { batchSize: 500 });
  expect(contents(await load(name))).toEqual(contents(buildFolksonomy(rows)));
});

test("a post's later text replaces its earlier one, in whichever batch or write it comes", async () => {
  const titled = (user, title) => ({ kind: "post", user, resource: "r", tags: ["t"], title });
  const records = [
    titled("ann", "First"),
    titled("bob", "Bob's"),
    titled("ann", "Second"),
    titled("ann"),
  ];
  for (const batchSize of [1, 100]) {
    const name = newName();
    await write(name, [records], { batchSize });
    const folksonomy = await load(name);
    expect([folksonomy.titleOf(0), folksonomy.postTextOf(1, 0).title]).toEqual(["Second", "Bob's"]);
    await write(name, [[titled("ann", null)]]);
    expect((await load(name)).titleOf(0)).toBe("Bob's");
  }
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

test("visitors keep their numbers in a later write, and each file has trails of its own", async () => {
  const name = newName();
  const visit = (time, visitor, more) => ({ ...request(time), user: undefined, visitor, ...more });
  await write(name, [
    [
      visit(1, "192.0.2.1 Lynx", { trail: "a", step: 1 }),
      visit(2, "192.0.2.2 Lynx", { isRobot: true }),
    ],
  ]);
  await write(name, [
    [
      visit(3, "192.0.2.3 Lynx", { trail: "a", count: 7, linkType: "link" }),
      visit(4, "192.0.2.2 Lynx", { isAsset: true }),
    ],
  ]);
  const rows = await select(
    name,
    "SELECT visitor_id, trail_id, step, count, link_type, is_robot, is_asset FROM requests WHERE dataset_id = $1 ORDER BY id",
  );
  expect(rows.map(Object.values)).toEqual([
    [0, 0, 1, 1, null, false, false],
    [1, null, null, 1, null, true, false],
    [2, 1, null, 7, "link", false, false],
    [1, null, null, 1, null, false, true],
  ]);
  expect(
    JSON.stringify(await select(name, "SELECT * FROM visitors WHERE dataset_id = $1")),
  ).not.toMatch(/192|Lynx/);
});

test("the values that a write gives for a page's attribute replace the stored ones", async () => {
  const name = newName();
  const about = (...attributes) => ({ kind: "page", page: page("a"), attributes });
  const second = [[about(["category", "z"])], [about(["category", "y"], ["category", "z"])]];
  await write(name, [
    [about(["category", "x"], ["text", "Hello"], ["category", "y"], ["category", "w"])],
  ]);
  await write(name, second);
  const { version } = await find(name);
  await write(name, second);
  expect((await find(name)).version).toBe(version);
  const rows = await select(
    name,
    "SELECT name, value FROM page_attributes WHERE dataset_id = $1 ORDER BY name, position",
  );
  expect(rows.map(Object.values)).toEqual([
    ["category", "z"],
    ["category", "y"],
    ["text", "Hello"],
  ]);
});
