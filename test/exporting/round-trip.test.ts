import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parquetMetadata } from "hyparquet";
import { expect, test } from "vitest";
import { normalizeTag } from "../../src/folksonomy/normalize-tag.ts";
import { importFiles } from "../../src/importing/import-files.ts";
import { EARLY_IDS } from "../../src/store/streaming/names-by-id.ts";
import { contentsOf } from "../support/contents.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { dataPath, hasSharedData } from "../support/shared-data.ts";
import { bytesAt, linkTo, useFolder } from "./download.ts";

const folkscope = useFolkscope();
const folder = useFolder();
let count = 0;

const PIECES = [
  "=+-@'\",;|\\/%#?.:<>[]{} \t\r\n\u2028éa".split(""),
  ["😀", "\r\n", '";"', "007", "1e5", "null", "\\N", "system:", "no-tag", "user", "%2F", "http://"],
].flat();
const textOf = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
    .map((parts) => parts.join("").trim().normalize("NFC"))
    .filter((text) => text !== "");
const text = textOf(PIECES);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const time = maybe(
  fc.integer({ min: -1e12, max: 4e12 }).map((milliseconds) => milliseconds / 1000),
);
const few = (arbitrary) => fc.uniqueArray(arbitrary, { minLength: 1, maxLength: 4 });

/** Names are drawn from a few, so that posts are spread over several records, at several times. */
const postsOf = (name, tag, time) =>
  fc.tuple(few(name), few(name), few(tag.map(normalizeTag))).chain(([users, resources, tags]) => {
    const post = fc.record({
      user: fc.constantFrom(...users),
      resource: fc.constantFrom(...resources),
      tags: fc.shuffledSubarray(tags, { minLength: 1 }),
      time,
    });
    return fc.array(post, { minLength: 1, maxLength: 10 });
  });

const facts = fc.record({
  title: maybe(text),
  url: maybe(text),
  description: maybe(text),
  isPublication: fc.boolean(),
});
const tag = text.map(normalizeTag);
const page = fc.oneof(
  ...Object.entries({
    USER: { user: text },
    USER_TAG: { user: text, tag },
    TAG: { tag },
    RESOURCE: { resource: text },
    RESOURCE_USER: { resource: text, user: text },
    NAMED: { name: text },
  }).map(([type, parts]) => fc.record({ type: fc.constant(type), ...parts })),
);
const request = fc.record({
  kind: fc.constant("request"),
  user: maybe(text),
  time,
  referer: fc.oneof(page, fc.constantFrom("none", "external", "other")),
  target: fc.option(page, { nil: "other" }),
  method: maybe(fc.constantFrom("GET", "POST")),
  status: maybe(fc.constantFrom(200, 404)),
});
/** Some would be the roles of a table of posts, requests or beliefs, or the fields of a log. */
const ATTRIBUTES = "job =x __proto__ url tags source target time ip method sex".split(" ");
const user = fc.record({
  kind: fc.constant("user"),
  name: text,
  attributes: fc.array(fc.tuple(fc.constantFrom(...ATTRIBUTES), text)).map((all) => new Map(all)),
  isSpammer: fc.boolean(),
});

const ALL_FORMATS = ["CSV", "JSON_LINES", "PARQUET"].map((format) => `format: ${format}`);

async function imported(paths, options = {}) {
  const name = `copy ${++count}`;
  await importFiles(folkscope.store.database, name, paths, options, { progress() {} });
  return name;
}

/** The name of a new data set that was imported from the exports of another. */
async function reimported(source, fields, options, importOptions = {}) {
  const paths = [];
  for (const field of fields) {
    const link = await linkTo(folkscope, source, field, options);
    paths.push(join(folder, link.fileName));
    writeFileSync(paths.at(-1), await bytesAt(folkscope, link));
  }
  return imported(paths, importOptions);
}

/** The records are stored once, and exported with each of the options. */
async function expectRoundTrip(records, fields, exportOptions, importOptions = {}) {
  const source = `source ${++count}`;
  await folkscope.write(source, records);
  const contents = await contentsOf(folkscope, source);
  for (const options of [exportOptions].flat()) {
    const copy = await reimported(source, fields, options, importOptions);
    expect(await contentsOf(folkscope, copy), options).toEqual(contents);
  }
}

/**
 * A data set costs far more time than its rows, so many cases share one. A few stand alone, since
 * a short file gives the least to tell its format by.
 */
async function forSmallAndLarge(anyRecords, check) {
  await fc.assert(fc.asyncProperty(anyRecords, check), { numRuns: 4 });
  await check(fc.sample(anyRecords, 75).flat());
}

test("assignments, requests and users come back as the same data set", async () => {
  const anyRecords = fc
    .tuple(postsOf(text, text, time), facts, fc.array(request, { minLength: 1 }), fc.array(user))
    .map(([posts, facts, requests, users]) => [
      ...posts,
      { kind: "resource", key: posts[0].resource, ...facts },
      ...requests,
      ...users,
    ]);
  let gzip = false;
  await forSmallAndLarge(anyRecords, (records) => {
    const options = ALL_FORMATS.map((format) => `${format}, gzip: ${(gzip = !gzip)}`);
    return expectRoundTrip(records, ["assignments", "requests", "users"], options);
  });
});

test("posts whose tags share a time come back the same", async () => {
  await forSmallAndLarge(postsOf(text, text, fc.constant(1.5)), (posts) =>
    expectRoundTrip(posts, ["posts"], ALL_FORMATS),
  );
});

test("simulated data stays labelled", async () => {
  await folkscope.write("invented", [{ user: "ann", resource: "r", tags: ["a"] }]);
  await folkscope.store.database.pool.query(
    "UPDATE datasets SET simulated = true WHERE name = 'invented'",
  );
  for (const options of ALL_FORMATS) {
    const copy = await reimported("invented", ["assignments"], options);
    expect(await folkscope.query(`{ dataset(name: "${copy}") { simulated } }`)).toEqual({
      dataset: { simulated: true },
    });
  }
});

test("what is mended in other files comes back as it was stored", async () => {
  const records = [
    { user: "1.0", resource: "2.0", tags: ["no\u00A0break"] },
    { kind: "user", name: "1.0", attributes: new Map([["office", "192.0.2.1"]]) },
    { kind: "request", user: "1.0", referer: "none", target: { type: "NAMED", name: "A" } },
  ];
  await expectRoundTrip(records, ["assignments", "requests", "users"], "format: CSV");
});

test("text that marks a missing value in other files comes back as text", async () => {
  const records = ["NA", "NULL", "#N/A", "\\N", "NaN", "<NA>", "1"].map((name) => ({
    kind: "user",
    name,
    attributes: new Map([["code", name]]),
    isSpammer: false,
  }));
  await expectRoundTrip(records, ["users"], "format: CSV");
});

test("Parquet says that its times are UTC, which DuckDB and Polars go by", async () => {
  await folkscope.write("zoned", [{ user: "ann", resource: "r", tags: ["a"], time: 5 }]);
  const link = await linkTo(folkscope, "zoned", "assignments", "format: PARQUET");
  const { schema } = parquetMetadata(new Uint8Array(await bytesAt(folkscope, link)).buffer);
  expect(schema.find(({ name }) => name === "time").logical_type).toEqual({
    type: "TIMESTAMP",
    isAdjustedToUTC: true,
    unit: "MILLIS",
  });
});

test("batches with gaps between their posts, and names with high ids, come back the same", async () => {
  await folkscope.write("gaps", []);
  await folkscope.store.database.pool.query(
    "UPDATE datasets SET next_user_id = $1, next_tag_id = $1 WHERE name = 'gaps'",
    [EARLY_IDS - 20],
  );
  const posts = Array.from({ length: 3000 }, (_, post) => ({
    user: post === 1500 ? "gone" : `u${post % 41}`,
    resource: `r${post % 1000}`,
    tags: [`t${post % 43}`, "all"],
  }));
  const requests = posts.map(({ user, tags }, time) => ({
    kind: "request",
    user,
    time,
    referer: "none",
    target: { type: "TAG", tag: tags[0] },
  }));
  await folkscope.write("gaps", [...posts, ...requests]);
  await folkscope.query(`mutation { eraseUser(dataset: "gaps", user: "gone") { posts } }`);
  const copy = await reimported("gaps", ["assignments", "requests"], "format: CSV");
  expect(await contentsOf(folkscope, copy)).toEqual(await contentsOf(folkscope, "gaps"));
});

test("TagRec's format gives the same assignments, or says what it cannot hold", async () => {
  const plain = PIECES.filter((piece) => !/[",\r\n\u2028]/.test(piece));
  const seconds = maybe(fc.integer({ min: -1e9, max: 4e9 }));
  const roundTrip = (posts) =>
    expectRoundTrip(posts, ["assignments"], "format: TAGREC", { keepAutomaticTags: true });
  await forSmallAndLarge(postsOf(textOf(plain), textOf(plain), seconds), roundTrip);

  let refusals = 0;
  const property = fc.asyncProperty(postsOf(text, text, seconds), (posts) =>
    roundTrip(posts).catch((error) => {
      if (!/^TagRec's format cannot hold the (user|resource|tag) "/.test(error.message))
        throw error;
      refusals++;
    }),
  );
  await fc.assert(property, { numRuns: 12 });
  expect(refusals).toBeGreaterThan(0);
});

test.runIf(hasSharedData)("MovieLens comes back the same from CSV and Parquet", async () => {
  const source = await imported([dataPath("movielens-small")]);
  const before = await contentsOf(folkscope, source);
  const tagged = new Set(before.posts.map(({ resource }) => resource));
  for (const format of ["CSV", "PARQUET"]) {
    const copy = await reimported(source, ["assignments"], `format: ${format}`);
    const after = await contentsOf(folkscope, copy);
    expect(after.posts).toEqual(before.posts);
    expect(after.resources).toEqual(before.resources.filter(({ key }) => tagged.has(key)));
  }
});
