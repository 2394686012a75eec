import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { IMPORT_FILES } from "../../src/api/importing/operation.ts";
import { isSampled } from "../../src/folksonomy/sample-users.ts";
import { eventually } from "../support/eventually.ts";
import { fileOf, lines } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();

async function importTexts(dataset, texts, options = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  return (await folkscope.query(IMPORT_FILES, { dataset, files, options })).importFiles;
}

async function upload(dataset, files, options = undefined, headers = {}) {
  const body = new FormData();
  for (const [name, content] of Object.entries(files))
    body.append("file", new Blob([content]), name);
  if (options) body.append("options", options);
  const response = await folkscope.server.fetch(`/import/${dataset}`, {
    method: "POST",
    body,
    headers,
  });
  return { status: response.status, ...(await response.json()) };
}

const entry = (second, address = "192.0.2.1") =>
  `${address} - anna [01/Jan/2009:12:00:0${second} +0000] "GET /tag/a HTTP/1.1" 200 5 "http://site.example/tag/a" "-"`;

test("an upload imports several files, compressed or not", async () => {
  const files = {
    "tags.csv.gz": gzipSync("userId,movieId,tag,timestamp\n1,2,t,3\n"),
    "movies.csv": "movieId,title\n2,Été\n",
  };
  const dryRun = await upload("uploaded", files, '{"dryRun": true}');
  expect(dryRun.data.importFiles.stored).toBeNull();
  expect(await upload("uploaded", files)).toMatchObject({
    status: 200,
    data: { importFiles: { stored: { newPosts: 1 } } },
  });
  const { dataset } = await folkscope.query(
    '{ dataset(name: "uploaded") { resource(key: "2") { title } } }',
  );
  expect(dataset.resource.title).toBe("Été");
});

test.each([
  [{ "a.csv": "user,item,tag\nu,r\n" }, undefined, "a.csv, line 2"],
  [{ "a.csv": "user,item,tag\n" }, undefined, "nothing to import"],
  [{}, "{}", "no file"],
  [{ "a.csv": "x" }, "{dry", "The form cannot be read"],
  [{ "a.csv": "x" }, '{"dryrun": true}', "dryRun"],
])("a bad upload is answered with its cause (%#)", async (files, options, message) => {
  expect(await upload("refused", files, options)).toMatchObject({
    status: 400,
    errors: [{ message: expect.stringContaining(message) }],
  });
  expect((await folkscope.query('{ dataset(name: "refused") { name } }')).dataset).toBeNull();
});

test("an upload can run as a job, whose response is the report", async () => {
  const files = { "a.csv": "user,item,tag\nu,r,t\n" };
  const { status, data } = await upload("later", files, undefined, { prefer: "respond-async" });
  expect(status).toBe(202);
  await eventually(() =>
    folkscope.query("query ($id: ID!) { job(id: $id) { response } }", data.job),
  ).toMatchObject({
    job: { response: { data: { importFiles: { stored: { newPosts: 1 } } } } },
  });
});

test("a body that is no form is answered with the way to send one", async () => {
  const response = await folkscope.server.fetch(`/import/x`, {
    method: "POST",
    body: "user,item,tag",
  });
  expect([response.status, await response.text()]).toEqual([
    400,
    expect.stringContaining("curl -F"),
  ]);
});

test("no client can have the server read its own disk", async () => {
  const path = fileOf("id\tvalue\n3\tt\n", "tags.dat");
  for (const file of [path, { input: path }, { name: "a", location: path }]) {
    await expect(folkscope.query(IMPORT_FILES, { dataset: "x", files: [file] })).rejects.toThrow(
      "A file is written as",
    );
  }
  const beside = {
    [path.replace("tags.dat", "a.dat")]: "userID\tartistID\ttagID\ttimestamp\n1\t2\t3\t4\n",
  };
  await expect(importTexts("x", beside)).rejects.toThrow("not beside it");
});

test("one URL twice in a bookmark file is one post with both tags", async () => {
  const text = lines('<DT><A HREF="u" TAGS="a">x</A>', '<DT><A HREF="u" TAGS="b">x</A>');
  expect((await importTexts("marks", { "me.html": text })).stored).toMatchObject({
    newPosts: 1,
    newAssignments: 2,
  });
});

test("overlapping logs double nothing, and two requests in one second stay two", async () => {
  const first = lines(entry(1), entry(2), entry(2));
  const second = lines(entry(2), entry(2), entry(2, "192.0.2.9"), entry(3));
  expect((await importTexts("logs", { "a.log.1": first, "a.log": second })).stored).toMatchObject({
    requests: 7,
    newRequests: 5,
  });
  expect((await importTexts("logs", { "again.log": second })).stored.newRequests).toBe(0);
});

test("trails with no times are recognised under another name, but never lost to other trails", async () => {
  await importTexts("walks", { "a.txt": "a b\nb a a\n" });
  expect((await importTexts("walks", { "copy.txt": "a b\nb a a\n" })).stored.newRequests).toBe(0);
  expect((await importTexts("walks", { "b.txt": "a b\nb a c\n" })).stored.newRequests).toBe(5);
});

test("a data set remembers its site and routes, and refuses other routes", async () => {
  const table = (time) => ({
    "r.csv": `user,time,referer,target\nu,${time},http://site.example/t/a,/t/b\n`,
  });
  await importTexts("routed", table(1), { site: "site.example", routes: ["/t/:tag"] });
  expect((await importTexts("routed", table(2))).stored.newRequests).toBe(1);
  await expect(importTexts("routed", table(3), { routes: ["/t/:user"] })).rejects.toMatchObject({
    code: "CONFLICT",
  });
});

test("a share of users keeps the seed's users, and a range keeps its start but not its end", async () => {
  const users = Array.from({ length: 100 }, (_, user) => `u${user}`);
  const files = {
    "a.csv": lines(
      "user,item,tag,time",
      ...users.map((user, day) => `${user},r,t,${day * 86_400}`),
    ),
  };
  const kept = async (options) =>
    (await importTexts("x", files, { ...options, dryRun: true })).files[0].rowsKept;
  expect(await kept({ userShare: 0.3, seed: 7 })).toBe(
    users.filter((user) => isSampled(user, { share: 0.3, seed: 7 })).length,
  );
  expect(await kept({ since: "1970-01-02", until: "1970-01-05", userShare: null })).toBe(3);
});

test("a table with no times imports, and what needs them says so", async () => {
  const report = await importTexts("untimed", {
    "a.csv": lines("user,item,tag", "u,r,t", "u,s,t"),
  });
  expect(report.files[0].rowsWithoutTime).toBe(2);
  const query =
    '{ dataset(name: "untimed") { recommendTags(user: "u", recommender: {algorithm: BLL}) { score } } }';
  await expect(folkscope.query(query)).rejects.toThrow(/time/);
});

test("the simulator's mark labels the data set", async () => {
  await importTexts("made-up", {
    "a.csv": lines("# Simulated by Folkscope", "user,item,tag", "u,r,t"),
  });
  expect(
    (await folkscope.query('{ dataset(name: "made-up") { simulated } }')).dataset.simulated,
  ).toBe(true);
});

test.each([
  [{ format: "tagrek" }, 'Did you mean "tagrec"?'],
  [{ columns: [{ role: "usr", column: "a" }] }, 'Did you mean "user"?'],
  [{ encoding: "klingon" }, "not an encoding"],
  [{ timeZone: "Mars/Olympus" }, "not a time zone"],
  [{ site: "no host" }, "not a host"],
  [{ userShare: 30 }, "at most 1"],
  [{ since: "2020-01-02", until: "2020-01-01" }, "range is empty"],
])("the option %j is refused", async (options, message) => {
  await expect(importTexts("x", { "a.csv": "user,item,tag\nu,r,t\n" }, options)).rejects.toThrow(
    message,
  );
});
