import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { describeImport } from "../../src/cli/import-report.ts";
import { importFiles } from "../../src/importing/import-files.ts";
import { contentsOf } from "../support/contents.ts";
import { useDatabase } from "../support/database.ts";
import { fileOf, folderOf, lines } from "../support/files.ts";
import { runFolkscope } from "../support/processes.ts";
import { dataPath, expected, hasSharedData } from "../support/shared-data.ts";

const store = useDatabase();

async function output(...args) {
  const { status, stdout, stderr } = await runFolkscope(args, { DATABASE_URL: store.url });
  if (status !== 0) throw new Error(`status ${status}: ${stderr}`);
  return stdout;
}

/** Starting the command takes longer than most imports, so it runs only where its own part is checked. */
const importHere = (name, path) => importFiles(store.database, name, [path], {}, { progress() {} });

async function statistics(name) {
  const counts = ["users", "resources", "tags", "posts", "assignments"].map(
    (table) => `(SELECT count(*)::int FROM ${table} WHERE dataset_id = d.id) AS ${table}`,
  );
  const query = `SELECT ${counts.join()} FROM datasets d WHERE name = $1`;
  return (await store.database.pool.query(query, [name])).rows[0];
}

const POSTS = lines(
  "user,resource,tag,time",
  "007,r,Café,10",
  "7,r,CAFÉ,20",
  "007,r,no-tag,10",
  "007,r,c++,30",
);

test("reports every row, and importing again changes nothing", async () => {
  const file = fileOf(POSTS, "posts.csv");
  expect(await output("import", "twice", file)).toBe(
    lines(
      `${file} (table): 4 rows read, 3 kept`,
      "  layout: comma-separated",
      "  columns: user=user, resource=resource, tag=tag, time=time",
      "  1 row dropped: only automatic tags",
      "    line 4: 007, r, no-tag, 10",
      "  1 automatic tag left out",
      'Imported into "twice": 2 new posts, 3 new tag assignments.',
    ),
  );
  expect(describeImport("twice", await importHere("twice", file))).toContain(
    "0 new tag assignments (3 repeated)",
  );
  expect(await statistics("twice")).toEqual({
    users: 2,
    resources: 1,
    tags: 2,
    posts: 2,
    assignments: 3,
  });
});

test("a dry run shows the first posts, sends the terminal no commands and creates nothing", async () => {
  const hostile = fileOf(lines("user,item,tag,\x1b[2J", "u,r,t,x", "\x1b]0;title\x07,r,,x"));
  const report = await output("import", "dry", fileOf(POSTS), hostile, "--dry-run");
  expect(report).toContain('"007" tagged "r" with ["café","c++"] at 1970-01-01T00:00:10.000Z');
  expect(report).toContain("0;title");
  expect(report).not.toContain("\x1b");
  expect(await statistics("dry")).toBeUndefined();
});

test("a bad file, however late it fails, leaves the data as it was", async () => {
  await importHere("kept", fileOf(POSTS));
  const rows = Array.from({ length: 60_000 }, (_, row) => `u,${row},t,1\n`).join("");
  const folder = folderOf({
    "a.csv": POSTS + rows,
    "b.csv.gz": gzipSync(POSTS + rows.slice(0, 400_000)).subarray(0, -4),
  });
  await expect(output("import", "kept", folder)).rejects.toThrow(
    /status 1: .*b.csv.gz: the archive is cut off/s,
  );
  expect((await statistics("kept")).posts).toBe(2);
});

test("flags reach the readers", async () => {
  const file = fileOf(
    Buffer.from(lines("a;r;é/b;03/04/2020 12:00", "b;r;c;03/04/2021 12:00", "broken"), "latin1"),
  );
  const flags =
    "--columns user=1,resource=2 --columns tags=3,time=4 --tag-separator / --encoding latin1 " +
    "--date-order dmy --time-zone +02:00 --until 2021-01-01 --skip-malformed --simulated";
  const report = await output("import", "flags", file, ...flags.split(" "), "--json");
  expect(JSON.parse(report)).toMatchObject({
    firstPosts: [{ user: "a", tags: ["é", "b"], postedAt: "2020-04-03T10:00:00.000Z" }],
    files: [{ rowsRead: 3, rowsKept: 1 }],
    simulated: true,
  });
});

describe.runIf(hasSharedData)("on the public data", () => {
  test.each(["bibsonomy-core3", "lastfm", "movielens-small"])(
    "%s has the reference counts",
    async (name) => {
      await importHere(name, dataPath(name));
      expect(await statistics(name)).toEqual(expected(`recommenders-${name}`).statistics);
    },
  );

  test.each([
    ["stackexchange", { newPosts: 225, newAssignments: 447 }],
    ["bookmarks", { newPosts: 31, newAssignments: 138 }],
    ["simulated-log", { newRequests: 8163 }],
    // 91,513 transitions, and the first page of each of 24,875 games.
    ["wikispeedia", { newRequests: 116_388, changedBeliefs: 119_882 }],
  ])("%s imports with no options", async (name, counts) => {
    expect((await importHere(name, dataPath(name))).stored).toMatchObject(counts);
  });
});

test("a matrix's lost cells are shown in the list that the import points to, until it is deleted", async () => {
  const folder = folderOf({ "walks.txt": "a b\nb a c\n", "near.csv": "source,target\na,b\na,x\n" });
  const shown =
    'Hypothesis near: 2 cells. Left out for naming a page that is no state so far: 1, such as "x".';
  const report = describeImport("walks", await importHere("walks", folder));
  expect(report).toContain("folkscope matrices");
  expect(await output("matrices", "walks")).toBe(lines(shown));
  await output("matrices", "walks", "--delete", "near");
  expect((await contentsOf({ store }, "walks")).beliefs).toEqual([]);
});
