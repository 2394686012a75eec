import { createHmac } from "node:crypto";
import { parquetReadObjects } from "hyparquet";
import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";
import { bytesAt, linkTo, textOf } from "./download.ts";

const folkscope = useFolkscope();
const KEY = "sixteen letters!";
const [ANN, WEB] = [
  { type: "USER", user: "ann" },
  { type: "TAG", tag: "web" },
];

beforeAll(() =>
  folkscope.write("site", [
    { user: "ann", resource: "r1", tags: ["web", "css"], time: 1 },
    { user: "ann", resource: "r2", tags: ["web"], time: 2 },
    { user: "bob", resource: "r1", tags: ["css"], time: 3 },
    { user: "bob", resource: "r3", tags: ["css", "art"], time: 4.5 },
    { kind: "resource", key: "r1", title: '=HYPERLINK("x")' },
    { kind: "user", name: "ann", attributes: new Map([["gender", "female"]]) },
    {
      kind: "request",
      user: "ann",
      time: 5,
      referer: ANN,
      target: WEB,
      method: "GET",
      status: 200,
    },
    { kind: "request", user: "bob", time: 6, referer: ANN, target: WEB },
    { kind: "request", user: "bob", time: 7, referer: WEB, target: { type: "USER", user: "bob" } },
    { kind: "request", time: 8, referer: "external", target: "other" },
  ]),
);

const lines = async (field, options?) =>
  (await textOf(folkscope, "site", field, options)).trimEnd().split("\n");
const objects = async (field) =>
  (await lines(field, "format: JSON_LINES")).map((line) => JSON.parse(line));
const at = (seconds) => new Date(seconds * 1000).toISOString();

test("a filter chooses the rows, and a formula stays text", async () => {
  expect(
    await lines(
      `assignments(filter: { user: { names: ["ann"] }, postedAt: { before: "${at(2)}" } })`,
    ),
  ).toEqual([
    "user,resource,tag,time,title,url,description,publication,post_title,post_description",
    `ann,r1,web,${at(1)},"'=HYPERLINK(""x"")",,,false,,`,
    `ann,r1,css,${at(1)},"'=HYPERLINK(""x"")",,,false,,`,
  ]);
  expect(await objects(`posts(filter: { tags: { all: ["art"] } })`)).toEqual([
    {
      user: "bob",
      resource: "r3",
      tags: ["css", "art"],
      time: at(4.5),
      title: null,
      url: null,
      description: null,
      publication: false,
      post_title: null,
      post_description: null,
    },
  ]);
  expect(await lines(`requests(filter: { not: { user: { names: ["bob"] } } })`)).toEqual([
    "user,time,referer,referer_type,target,target_type,method,status,anonymous_visitor,trail,step,count,link_type,robot,asset",
    `ann,${at(5)},/user/ann,USER,/tag/web,TAG,GET,200,,,,1,,false,false`,
    `,${at(8)},,EXTERNAL,,OTHER,,,,,,1,,false,false`,
  ]);
  expect(await lines("users")).toEqual(["user,spammer,gender", "ann,false,female", "bob,false,"]);
});

test("a filter that nothing passes gives a file with no rows", async () => {
  const none = "posts(filter: { ids: [] })";
  expect(await lines(none)).toHaveLength(1);
  expect(await textOf(folkscope, "site", none, "format: JSON_LINES")).toBe("");
  expect(await textOf(folkscope, "site", none, "format: TAGREC")).toBe("");
  expect(await textOf(folkscope, "site", none, "format: PARQUET")).toMatch(/^PAR1.*PAR1$/s);
});

test("transitions are exported one by one and counted", async () => {
  expect((await lines(`transitions(where: { visitors: ["bob"] })`)).slice(1)).toEqual([
    `bob,${at(6)},/user/ann,USER,/tag/web,TAG,,1,1,1,`,
    `bob,${at(7)},/tag/web,TAG,/user/bob,USER,,1,2,1,`,
  ]);
  expect(await lines("transitionCounts")).toEqual([
    "source,source_type,target,target_type,count",
    "/user/ann,USER,/tag/web,TAG,2",
    "/tag/web,TAG,/user/bob,USER,1",
  ]);
});

test("tag clouds and similarities are those of the pages", async () => {
  expect(await lines("tagClouds(types: USER)")).toEqual([
    "page,page_type,tag,count",
    "/user/ann,USER,web,2",
    "/user/ann,USER,css,1",
    "/user/bob,USER,css,2",
  ]);
  expect(await objects(`tagClouds(paths: "/url/r3", settings: { minTagUses: 1 })`)).toHaveLength(2);
  // Every state has "css", so only "web" has any weight.
  expect(await objects("similarities")).toEqual([
    {
      source: "/user/ann",
      source_type: "USER",
      target: "/tag/web",
      target_type: "TAG",
      similarity: 1,
    },
    {
      source: "/tag/web",
      source_type: "TAG",
      target: "/user/ann",
      target_type: "USER",
      similarity: 1,
    },
  ]);
});

test("a split is written as TagRec reads it", async () => {
  const tagRec = "format: TAGREC, wholeSeconds: true";
  expect(await lines("split(side: TRAINING)", tagRec)).toEqual([
    '"ann";"r1";"1";"web,css";""',
    '"bob";"r1";"3";"css";""',
  ]);
  expect(await lines("split(side: TEST)", tagRec)).toEqual([
    '"ann";"r2";"2";"web";""',
    '"bob";"r3";"4";"css,art";""',
  ]);
  expect((await lines("split(side: TEST, byTag: true)")).slice(0, 2)).toEqual([
    "user,resource,tag,time",
    `ann,r2,web,${at(2)}`,
  ]);
});

async function results(options) {
  const { dataset } = await folkscope.query(`{ dataset(name: "site") {
    evaluate(recommenders: { algorithm: MP }) { export(${options}) { url } } } }`);
  return (await bytesAt(folkscope, dataset.evaluate.export)).toString().trimEnd().split("\n");
}

test("results are exported as means and for each test post", async () => {
  // MP recommends css, web. The test posts have web, and css and art.
  const means = (await results("k: 2, format: JSON_LINES")).map((line) => JSON.parse(line));
  expect(means).toMatchObject([
    { recommender: "MP", k: 1, precision: 0.5, recall: 0.25, mrr: 0.5 },
    { recommender: "MP", k: 2, precision: 0.5, recall: 0.75, mrr: 0.75 },
  ]);
  const posts = (await results("k: 20, rows: TEST_POSTS, format: JSON_LINES")).map((line) =>
    JSON.parse(line),
  );
  expect(posts).toMatchObject([
    { user: "ann", resource: "r2", tags: ["web"], recommended: ["css", "web"], mrr: 0.5 },
    { user: "bob", resource: "r3", tags: ["css", "art"], recommended: ["css", "web"], mrr: 1 },
  ]);
});

async function allFields() {
  const { __type } = await folkscope.query(`{ __type(name: "Export") { fields { name } } }`);
  return __type.fields.map(({ name }) => (name === "split" ? "split(side: TEST)" : name));
}

test("with a key, every export has a user's one pseudonym in place of the name", async () => {
  const pseudonym = `user-${createHmac("sha256", KEY).update("ann").digest("hex").slice(0, 24)}`;
  const keyed = `pseudonymKey: "${KEY}"`;
  const files = [await results(`rows: TEST_POSTS, ${keyed}`)];
  for (const field of await allFields()) files.push(await lines(field, keyed));
  for (const file of files) {
    expect(file.join()).toContain(pseudonym);
    expect(file.join()).not.toMatch(/ann|bob/);
  }
  expect((await lines("users", `pseudonymKey: "${KEY}?"`)).join()).not.toContain(pseudonym);
});

test("every export of simulated data has a Parquet column that says so", async () => {
  await folkscope.query(
    `mutation { deriveDataset(dataset: "site", name: "fake", requests: {}) { name } }`,
  );
  await folkscope.store.database.pool.query(
    "UPDATE datasets SET simulated = true WHERE name = 'fake'",
  );
  for (const field of await allFields()) {
    const bytes = await bytesAt(
      folkscope,
      await linkTo(folkscope, "fake", field, "format: PARQUET"),
    );
    const [row] = await parquetReadObjects({ file: new Uint8Array(bytes).buffer });
    expect([field, row.simulated]).toEqual([field, true]);
  }
});

test.each([
  ["posts", "format: TAGREC", `cannot hold the time ${at(4.5)}, which has a fraction of a second`],
  ["requests", "format: TAGREC", "TagRec's format holds only posts, not requests."],
  ["similarities", "format: TAGREC", "TagRec's format holds only posts, not similarities."],
  ["posts", 'pseudonymKey: "short"', "needs at least 16 characters"],
  ["posts", "expiresInSeconds: 86401", "at most 86400"],
  ['posts(filter: { ids: ["nonsense"] })', "format: CSV", "nonsense"],
  ['tagClouds(paths: "/user/nobody")', "format: CSV", "is no page of this data set"],
  ["similarities(neighbours: 1001)", "format: CSV", "at most 1000"],
])("%s with %s is refused before there is a link", async (field, options, message) => {
  await expect(linkTo(folkscope, "site", field, options)).rejects.toThrow(message);
});

test("a comma in a tag is an error in TagRec's format, and leaves no file behind", async () => {
  const chunks = async () =>
    (await folkscope.store.database.pool.query("SELECT FROM stored_file_chunks")).rowCount;
  await folkscope.write("commas", [{ user: "ann", resource: "r", tags: ["a, b"], time: 1 }]);
  const before = await chunks();
  await expect(linkTo(folkscope, "commas", "posts", "format: TAGREC")).rejects.toThrow(
    `TagRec's format cannot hold the tag "a, b", which has a comma.`,
  );
  expect(await chunks()).toBe(before);
});
