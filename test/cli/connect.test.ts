import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { onDatabase } from "../support/database.ts";
import { folderOf } from "../support/files.ts";
import { runFolkscope, spawnFolkscope } from "../support/processes.ts";

const home = mkdtempSync(join(tmpdir(), "folkscope-connect-"));
// These are meant for other servers, and the embedded one would refuse each.
const env = { FOLKSCOPE_HOME: home, PGOPTIONS: "-c nonsense=1", PGSSLNEGOTIATION: "direct" };
const run = (...args) => runFolkscope(args, env);

let connection, url;
beforeAll(async () => {
  connection = spawnFolkscope(["connect"], env);
  url = String((await once(connection.stdout, "data"))[0]).trim();
  for (const name of ["other", "notes"]) {
    const files = folderOf({
      "posts.csv": `user,resource,tags,time,title\n${name},https://r.example/,"web,css",2015-05-18,Mine\n`,
      "requests.csv": `user,time,referer,target\n${name},2015-05-19,/user/${name},/tag/web\n`,
    });
    expect(await run("import", name, files)).toMatchObject({ status: 0 });
  }
});
afterAll(async () => {
  connection.kill("SIGINT");
  await once(connection, "close");
  rmSync(home, { recursive: true });
});

test("the views give one data set's rows by name", async () => {
  const view = (name) => onDatabase(url, `SELECT * FROM named_${name} WHERE dataset = 'notes'`);
  const post = { user_name: "notes", resource: "https://r.example/" };
  expect(await view("users")).toMatchObject([{ user_name: "notes", post_count: 1 }]);
  expect(await view("tags")).toMatchObject([{ tag: "web" }, { tag: "css" }]);
  expect(await view("resources")).toMatchObject([{ url: post.resource, title: "Mine" }]);
  expect(await view("posts")).toMatchObject([{ ...post, tags: ["web", "css"], title: "Mine" }]);
  expect(await view("assignments")).toMatchObject([post, post]);
  expect(await view("pages")).toMatchObject([
    { type: "USER", user_name: "notes" },
    { type: "TAG", tag: "web" },
  ]);
  expect(await view("requests")).toMatchObject([
    { user_name: "notes", referer_page_id: 0, target_page_id: 1 },
  ]);
});

test.each([
  "DELETE FROM posts",
  "UPDATE datasets SET name = 'x'",
  "CREATE TABLE mine ()",
  "SELECT FROM visitor_keys",
  "SELECT FROM downloads",
])("the connection may not %s", (sql) =>
  expect(onDatabase(url, sql)).rejects.toThrow("permission denied"),
);

test("a program is run with the connection, and Prisma Client reads through it", async () => {
  const script = `import { PrismaPg } from "@prisma/adapter-pg"; import { PrismaClient } from "folkscope/prisma";
    const prisma = new PrismaClient({ adapter: new PrismaPg(process.env.FOLKSCOPE_SQL_URL) });
    console.log(await prisma.post.count()); process.exit(3);`;
  const program = ["connect", "--", process.execPath, "--input-type=module", "--eval", script];
  expect(await run(...program)).toMatchObject({ status: 3, stdout: "2\n" });
});

test("doctor counts the rows whose references or counts are wrong", async () => {
  expect(await run("doctor")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"notes": references and counts are right'),
  });
  await onDatabase(
    url.replace("folkscope_reader", "folkscope"),
    "DELETE FROM tags_1 WHERE name = 'css'; UPDATE users_1 SET post_count = 5",
  );
  const { status, stdout } = await run("doctor");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^broken +Data +"other": assignments whose tag_id is not in tags: 1; users with a wrong post_count: 1$/m,
  );
  expect(await run("doctor", "--skip-data")).toMatchObject({ status: 0 });
});
