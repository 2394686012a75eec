import { expect, test } from "vitest";
import { findDataset } from "../../../src/store/datasets.ts";
import { DATASET_TABLES } from "../../../src/store/editing/dataset-tables.ts";
import { storeDerived } from "../../../src/store/editing/store-derived.ts";
import { contentsOf } from "../../support/contents.ts";
import { eventually } from "../../support/eventually.ts";
import { useFolkscope } from "../../support/folkscope.ts";
import { mutate } from "./mutate.ts";

const folkscope = useFolkscope();
const rowsOf = async (text, values = []) =>
  (await folkscope.store.database.pool.query(text, values)).rows;

async function tablesWith(column) {
  const rows = await rowsOf(
    "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name LIKE $1",
    [column],
  );
  return rows.map((row) => row.table_name).sort();
}

/** The tables in which a text occurs, in any column. Bytes are printed in hexadecimal. */
async function tablesHolding(text) {
  const tables = await tablesWith("%");
  const search = (table) => `SELECT '${table}' AS name FROM ${table} t WHERE t::text ILIKE ANY($1)`;
  const patterns = [text, Buffer.from(text).toString("hex")].map((one) => `%${one}%`);
  return (await rowsOf(`${tables.map(search).join(" UNION ")} ORDER BY 1`, [patterns])).map(
    ({ name }) => name,
  );
}

/** Everything about the user `${mark}-user` has the mark in its name, and has been computed with. */
async function fill(name, mark) {
  const user = `${mark}-user`;
  const [own, shared] = [
    { type: "USER", user },
    { type: "TAG", tag: "web" },
  ];
  await folkscope.write(name, [
    { user, resource: `${mark}-page`, tags: [`${mark}-tag`, "web"], time: 1 },
    { user, resource: "shared", tags: ["web", `${mark}-typo`], time: 2 },
    { user, resource: `${mark}-regretted`, tags: [`${mark}-regret`], time: 3 },
    { user: "bob", resource: "shared", tags: ["web"], time: 4 },
    { user: "bob", resource: "other", tags: ["web"], time: 5 },
    { kind: "resource", key: "catalogued", title: "Never tagged" },
    { kind: "user", name: user, attributes: new Map([["job", `${mark}-job`]]) },
    {
      kind: "request",
      user,
      time: 6,
      referer: shared,
      target: { type: "TAG", tag: `${mark}-search` },
    },
    {
      kind: "request",
      user,
      time: 7,
      referer: "none",
      target: { type: "NAMED", name: `${mark}-named` },
    },
    { kind: "request", user: "bob", time: 8, referer: own, target: shared },
    { kind: "belief", matrix: "m", source: own, target: shared, weight: 1 },
  ]);
  await mutate(folkscope, name, "deletePost", { user, resource: `${mark}-regretted` });
  await mutate(folkscope, name, "savePost", { post: { user, resource: "shared", tags: ["web"] } });
  await folkscope.query(
    `mutation { runEvaluation(dataset: "${name}", recommenders: { algorithm: MP }) { testPosts } }`,
  );
  await folkscope.query(`mutation {
    createStudy(dataset: "${name}", name: "study", arms: [
      { name: "a", recommender: { algorithm: MP } }, { name: "b", recommender: { algorithm: MP_U } }]) { name }
    showStudyTags(dataset: "${name}", study: "study", user: "${user}", resource: "${mark}-page") { id } }`);
  const { dataset } = await folkscope.query(`{ dataset(name: "${name}") {
    recommendTags(user: "bob", recommender: { algorithm: LDA, topics: 2 }) { score }
    export { posts(prepare: true) { url } users(filter: { names: ["${user}"] }) { url } } } }`);
  await folkscope.query("mutation ($query: String!) { startJob(query: $query) { id } }", {
    query: `{ dataset(name: "${name}") { users { nodes { name } } } }`,
  });
  await eventually(() => tablesHolding(mark)).toContain("jobs");
  await eventually(() => derivedTables(name)).toContain("trained_models");
  return { user, link: folkscope.server.origin + dataset.export.posts.url };
}

async function derivedTables(name) {
  const { id } = await findDataset(folkscope.store.database.pool, name);
  return (await tablesOf(id)).filter((table) => DATASET_TABLES[table] === "derived");
}

async function tablesOf(id) {
  const search = (table) => `SELECT '${table}' AS name FROM ${table} WHERE dataset_id = $1`;
  const tables = await tablesWith("dataset\\_id");
  return (await rowsOf(`${tables.map(search).join(" UNION ")} ORDER BY 1`, [id])).map(
    ({ name }) => name,
  );
}

test("every table that belongs to a data set or a user says what an erasure does to it", async () => {
  expect(Object.keys(DATASET_TABLES).sort()).toEqual(await tablesWith("dataset\\_id"));
  const pickedOut = ["datasets", "pages", "posts", "requests"];
  const uncovered = (await tablesWith("%user\\_id")).filter(
    (table) =>
      !pickedOut.includes(table) && !["by user", "derived"].includes(DATASET_TABLES[table]),
  );
  expect(uncovered).toEqual([]);
});

test("no table holds a trace of an erased user, not even in a copy of a copy", async () => {
  const { user, link } = await fill("site", "erased");
  await mutate(folkscope, "site", "deriveDataset", { name: "copy", requests: {} });
  await mutate(folkscope, "copy", "deriveDataset", { name: "second copy" });
  await folkscope.query(`mutation { deleteDataset(name: "copy") }`);
  expect(await derivedTables("site")).toEqual([
    "downloads",
    "evaluation_runs",
    "run_outcomes",
    "stored_files",
    "trained_models",
  ]);

  expect(await mutate(folkscope, "site", "eraseUser", { user })).toEqual([
    { dataset: { name: "site" }, posts: 2, requests: 2 },
    { dataset: { name: "second copy" }, posts: 2, requests: 0 },
  ]);
  expect(await tablesHolding("erased")).toEqual([]);
  expect(await derivedTables("site")).toEqual([]);
  expect((await fetch(link)).status).toBe(404);
  expect(await contentsOf(folkscope, "site")).toMatchObject({
    posts: [{ user: "bob" }, { user: "bob" }],
    requests: [{ user: "bob", referer: "other", target: { tag: "web" } }],
    resources: [{ key: "catalogued" }, { key: "other" }, { key: "shared" }],
  });
  const { dataset } = await folkscope.query(`{ dataset(name: "site") {
    recommendTags(user: "bob", recommender: { algorithm: LDA, topics: 2 }) { tag { name } } } }`);
  expect(dataset.recommendTags).toEqual([{ tag: { name: "web" } }]);
  await expect(mutate(folkscope, "site", "eraseUser", { user })).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
});

test("what was computed before an erasure is not stored after it", async () => {
  await folkscope.write("late", [{ user: "ann", resource: "r", tags: ["a"] }]);
  const { database } = folkscope.store;
  const dataset = await findDataset(database.pool, "late");
  const store = (version) => storeDerived(database, dataset, version, async () => {});
  expect(await store(dataset.version)).toBe(true);
  await mutate(folkscope, "late", "eraseUser", { user: "ann" });
  expect([await store(dataset.version), await store(dataset.version + 1)]).toEqual([false, true]);
  await folkscope.query(`mutation { deleteDataset(name: "late") }`);
  expect(await store(dataset.version + 1)).toBe(false);
});

test("folkscope delete needs a yes, and then leaves nothing of a data set and all of the others", async () => {
  await folkscope.write("bystander", [{ user: "bob", resource: "shared", tags: ["web"] }]);
  const bystander = await contentsOf(folkscope, "bystander");
  await fill("doomed", "vanished");
  const { id } = await findDataset(folkscope.store.database.pool, "doomed");

  expect(await folkscope.run(["delete", "doomed"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--yes"),
  });
  expect(await tablesOf(id)).toContain("posts");
  expect((await folkscope.run(["delete", "doomed", "--yes"])).status).toBe(0);
  expect([await tablesOf(id), await tablesHolding("vanished")]).toEqual([[], []]);
  expect(await contentsOf(folkscope, "bystander")).toEqual(bystander);

  const erased = await folkscope.run(["delete", "bystander", "--user", "bob", "-y"]);
  expect(erased.stderr).toBe('Erased "bob" from "bystander". Posts: 1. Requests: 0.\n');
});
