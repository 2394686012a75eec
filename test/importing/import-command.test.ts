import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { fileOf, folderOf, lines } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { dataPath, expected, hasSharedData } from "../support/shared-data.ts";

const folkscope = useFolkscope();

async function statistics(name) {
  const query =
    "query ($name: String!) { dataset(name: $name) { statistics { users resources tags posts assignments } } }";
  return (await folkscope.query(query, { name })).dataset?.statistics;
}

const imported = async (...args) => JSON.parse((await folkscope.import(...args, "--json")).stdout);

const POSTS = lines(
  "user,resource,tag,time",
  "007,r,Café,10",
  "7,r,CAFÉ,20",
  "007,r,no-tag,10",
  "007,r,c++,30",
);

test("reports every row, and importing again changes nothing", async () => {
  const file = fileOf(POSTS, "posts.csv");
  expect((await folkscope.import("twice", file)).stdout).toBe(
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
  expect((await folkscope.import("twice", file)).stdout).toContain(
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

test("a dry run shows the first posts and creates nothing", async () => {
  const { stdout } = await folkscope.import("dry", fileOf(POSTS), "--dry-run");
  expect(stdout).toContain('"007" tagged "r" with ["café","c++"] at 1970-01-01T00:00:10.000Z');
  expect(await statistics("dry")).toBeUndefined();
});

test("a bad file, however late it fails, leaves the data as it was", async () => {
  await folkscope.import("kept", fileOf(POSTS));
  const rows = Array.from({ length: 60_000 }, (_, row) => `u,${row},t,1\n`).join("");
  const folder = folderOf({
    "a.csv": POSTS + rows,
    "b.csv.gz": gzipSync(POSTS + rows).subarray(0, -4),
  });
  const { status, stderr } = await folkscope.run(["import", "kept", folder]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("b.csv.gz: the archive is cut off"),
  ]);
  expect((await statistics("kept")).posts).toBe(2);
});

test("flags reach the readers", async () => {
  const file = fileOf(
    Buffer.from(lines("a;r;é/b;03/04/2020 12:00", "b;r;c;03/04/2021 12:00", "broken"), "latin1"),
  );
  const flags =
    "--columns user=1,resource=2 --columns tags=3,time=4 --tag-separator / --encoding latin1 " +
    "--date-order dmy --time-zone +02:00 --until 2021-01-01 --skip-malformed --simulated";
  expect(await imported("flags", file, ...flags.split(" "))).toMatchObject({
    firstPosts: [{ user: "a", tags: ["é", "b"], postedAt: "2020-04-03T10:00:00.000Z" }],
    files: [{ rowsRead: 3, rowsKept: 1 }],
    simulated: true,
  });
});

test("text from a file cannot send the terminal commands", async () => {
  const file = fileOf(lines("user,item,tag,\x1b[2J", "u,r,t,x", "\x1b]0;title\x07,r,,x"));
  expect((await folkscope.import("inert", file)).stdout).not.toContain("\x1b");
});

describe.runIf(hasSharedData)("on the public data", () => {
  test.each(["bibsonomy-core3", "lastfm", "movielens-small"])(
    "%s has the reference counts",
    async (name) => {
      await folkscope.import(name, dataPath(name));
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
    expect((await imported(name, dataPath(name))).stored).toMatchObject(counts);
  });
});

test("a matrix's lost cells are shown on import and in the list, until it is deleted", async () => {
  const folder = folderOf({ "walks.txt": "a b\nb a c\n", "near.csv": "source,target\na,b\na,x\n" });
  const shown =
    'Hypothesis near: 2 cells. Left out for naming a page that is no state so far: 1, such as "x".';
  expect((await folkscope.import("walks", folder)).stdout).toContain(shown);
  expect((await folkscope.run(["matrices", "walks"])).stdout).toBe(lines(shown));
  await folkscope.run(["matrices", "walks", "--delete", "near"]);
  expect((await folkscope.run(["matrices", "walks"])).stdout).toBe("");
});
