import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SERIAL_IDS } from "../../src/store/backup/restore.ts";
import { useDatabase } from "../support/database.ts";
import { digestsOf } from "../support/interrupt.ts";
import { runFolkscope } from "../support/processes.ts";

const [source, target] = [useDatabase(), useDatabase()];
const folder = mkdtempSync(join(tmpdir(), "folkscope-backup-"));
const backup = join(folder, "all.folkscope");
afterAll(() => rmSync(folder, { recursive: true }));

const run = (store, ...args) => runFolkscope(args, { DATABASE_URL: store.url });

async function succeed(store, ...args) {
  const { status, stdout, stderr } = await run(store, ...args);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

const contents = (store) => digestsOf(store.url);

beforeAll(async () => {
  await succeed(source, "simulate", join(folder, "data"), "--scale", "0.2", "--transitions", "300");
  writeFileSync(
    join(folder, "data", "odd.csv"),
    'user,resource,tag,time\n\\.,"a\\N\tb",é😀,2015-05-18\n',
  );
  await succeed(source, "import", "notes", join(folder, "data"));
  await succeed(source, "evaluate", "notes", "MP");
  await succeed(source, "recommend", "notes", "--user", "sim-user-1");
  await succeed(source, "backup", backup);
});

test.each([
  ["cut off", (bytes) => bytes.subarray(0, -20), "no whole Folkscope backup"],
  ["another kind of file", () => "user,resource,tag\n", "no whole Folkscope backup"],
  [
    "from a newer Folkscope",
    (bytes) => gzipSync(String(gunzipSync(bytes)).replace('"migrations":[', '$&"9999_future",')),
    "needs a newer Folkscope",
  ],
])("a backup that is %s restores nothing", async (_, spoil, cause) => {
  const spoilt = join(folder, "spoilt");
  writeFileSync(spoilt, spoil(readFileSync(backup)));
  expect(await run(target, "restore", spoilt)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect((await contents(target)).datasets).toBeNull();
});

test("restoring into a new database gives every table's rows as they were", async () => {
  await succeed(target, "restore", backup);
  const before = await contents(source);
  expect(await contents(target)).toEqual(before);
  for (const table of ["assignments", "requests", "evaluation_runs", "trained_models"])
    expect(before[table]).not.toBeNull();
});

test("neither a data set nor a backup is ever replaced", async () => {
  expect((await run(source, "restore", backup)).stderr).toContain('already is a data set "notes"');
  expect((await run(source, "backup", backup)).stderr).toContain("exists already");
});

test("a copy under another name answers as the original does", async () => {
  await succeed(source, "restore", backup, "--as", "copy");
  const fields =
    'statistics { assignments } recommendTags(user: "sim-user-1") { tag { name } score } compareHypotheses { curves { logEvidence } }';
  const { data } = JSON.parse(
    await succeed(
      source,
      "query",
      `{ a: dataset(name: "notes") { ${fields} } b: dataset(name: "copy") { ${fields} } }`,
    ),
  );
  expect(data.b).toEqual(data.a);
  expect(data.a.recommendTags).not.toEqual([]);
});

test("restoring knows every id that counts across data sets", async () => {
  const { rows } = await source.database.pool.query(
    "SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_default LIKE 'nextval%'",
  );
  expect(Object.keys(SERIAL_IDS)).toEqual(
    expect.arrayContaining(rows.map((row) => row.table_name)),
  );
});
