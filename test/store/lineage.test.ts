import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findDataset } from "../../src/store/datasets.ts";
import { mutate } from "../api/writes/mutate.ts";
import { folderOf } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const post = (user) => ({ user, resource: "r", tags: ["web"] });
const derive = (from, name) => mutate(folkscope, from, "deriveDataset", { name });
const remove = (name) => folkscope.query(`mutation { deleteDataset(name: "${name}") }`);
const erasedFrom = async (name, user) =>
  (await mutate(folkscope, name, "eraseUser", { user })).map(({ dataset }) => dataset.name);

async function run(...args) {
  expect(await folkscope.run(args)).toMatchObject({ status: 0 });
}

async function backUp(name) {
  const file = join(folderOf({}), randomUUID());
  await run("backup", file, name);
  return file;
}

test("an erasure reaches derived data sets, whichever of them came back from a backup", async () => {
  await folkscope.write("site", ["ann", "bob", "cy"].map(post));
  await derive("site", "copy");
  for (const [name, user] of [
    ["site", "ann"],
    ["copy", "bob"],
  ]) {
    const file = await backUp(name);
    await remove(name);
    await run("restore", file);
    expect(await erasedFrom("site", user)).toEqual(["site", "copy"]);
  }
});

test("a backup that is restored beside its original is a copy of it", async () => {
  await folkscope.write("original", ["ann", "bob"].map(post));
  await run("restore", await backUp("original"), "--as", "beside");
  expect(await erasedFrom("original", "ann")).toEqual(["original", "beside"]);
  expect(await erasedFrom("beside", "bob")).toEqual(["beside"]);
});

test("an earlier format's backup finds its derived data sets again", async () => {
  await run("restore", "test/fixtures/format-2/backup.folkscope");
  const { dataset } = await folkscope.query(
    '{ dataset(name: "core") { users { nodes { name } } } }',
  );
  expect(await erasedFrom("notes", dataset.users.nodes[0].name)).toEqual(["notes", "core"]);
});

test("a private bookmark marks its data set, with all that is derived or restored from it", async () => {
  const isPrivate = async (name) =>
    (await findDataset(folkscope.store.database.pool, name)).isPrivate;
  const table = (flag) =>
    folderOf({ "posts.csv": `user,resource,tag,private\nann,r,web,false\nann,s,web,${flag}\n` });
  await folkscope.import("left out", table(true));
  await folkscope.import("marked", table(false), "--include-private");
  expect([await isPrivate("left out"), await isPrivate("marked")]).toEqual([false, false]);

  await folkscope.import("marked", table(true), "--include-private");
  await derive("marked", "derived");
  await run("restore", await backUp("derived"), "--as", "restored");
  for (const name of ["marked", "derived", "restored"]) expect(await isPrivate(name)).toBe(true);
});
