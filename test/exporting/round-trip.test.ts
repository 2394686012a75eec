import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parquetMetadata } from "hyparquet";
import { describe, expect, test } from "vitest";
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

/** The name of a new data set that was imported from the exports of another. */
async function reimported(source, fields, options, importOptions = {}) {
  const paths = [];
  for (const field of fields) {
    const link = await linkTo(folkscope, source, field, options);
    paths.push(join(folder, link.fileName));
    writeFileSync(paths.at(-1), await bytesAt(folkscope, link));
  }
  const caller = { progress() {}, signal: new AbortController().signal };
  await importFiles(folkscope.store.database, `copy ${++count}`, paths, importOptions, caller);
  return `copy ${count}`;
}

async function expectRoundTrip(records, fields, options, importOptions = {}) {
  const source = `source ${++count}`;
  await folkscope.write(source, records);
  const copy = await reimported(source, fields, options, importOptions);
  expect(await contentsOf(folkscope, copy)).toEqual(await contentsOf(folkscope, source));
}

describe.each(["CSV", "JSON_LINES", "PARQUET"])("%s", (format) => {
  test("assignments, requests and users come back as the same data set", async () => {
    const others = [fc.array(request, { minLength: 1 }), fc.array(user)] as const;
    const property = fc.asyncProperty(
      postsOf(text, text, time),
      facts,
      ...others,
      fc.boolean(),
      (posts, facts, requests, users, gzip) => {
        const records = [
          ...posts,
          { kind: "resource", key: posts[0].resource, ...facts },
          ...requests,
          ...users,
        ];
        return expectRoundTrip(
          records,
          ["assignments", "requests", "users"],
          `format: ${format}, gzip: ${gzip}`,
        );
      },
    );
    await fc.assert(property, { numRuns: 25 });
  });

  test("posts whose tags share a time come back the same", async () => {
    const property = fc.asyncProperty(postsOf(text, text, fc.constant(1.5)), (posts) =>
      expectRoundTrip(posts, ["posts"], `format: ${format}`),
    );
    await fc.assert(property, { numRuns: 15 });
  });

  test("simulated data stays labelled", async () => {
    await folkscope.write(format, [{ user: "ann", resource: "r", tags: ["a"] }]);
    await folkscope.store.database.pool.query(
      "UPDATE datasets SET simulated = true WHERE name = $1",
      [format],
    );
    const copy = await reimported(format, ["assignments"], `format: ${format}`);
    expect(await folkscope.query(`{ dataset(name: "${copy}") { simulated } }`)).toEqual({
      dataset: { simulated: true },
    });
  });
});

test("text that marks a missing value in other files comes back as text", async () => {
  const records = ["NA", "NULL", "#N/A", "\\N", "1"].map((name) => ({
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
  const outcomes = { same: 0, refused: 0 };
  const plain = PIECES.filter((piece) => !/[",\r\n\u2028]/.test(piece));
  const name = fc.oneof({ arbitrary: textOf(plain), weight: 4 }, { arbitrary: text, weight: 1 });
  const seconds = maybe(fc.integer({ min: -1e9, max: 4e9 }));
  const property = fc.asyncProperty(postsOf(name, name, seconds), async (posts) => {
    try {
      await expectRoundTrip(posts, ["assignments"], "format: TAGREC", { keepAutomaticTags: true });
      outcomes.same++;
    } catch (error) {
      if (!/^TagRec's format cannot hold the (user|resource|tag) "/.test(error.message))
        throw error;
      outcomes.refused++;
    }
  });
  await fc.assert(property, { numRuns: 40 });
  expect(Math.min(outcomes.same, outcomes.refused)).toBeGreaterThan(5);
});

describe.runIf(hasSharedData)("on public data", () => {
  test.each(["CSV", "PARQUET"])("MovieLens comes back the same from %s", async (format) => {
    await folkscope.import("movielens", dataPath("movielens-small"));
    const copy = await reimported("movielens", ["assignments"], `format: ${format}`);
    const [after, before] = [
      await contentsOf(folkscope, copy),
      await contentsOf(folkscope, "movielens"),
    ];
    expect(after.posts).toEqual(before.posts);
    const tagged = new Set(before.posts.map(({ resource }) => resource));
    expect(after.resources).toEqual(before.resources.filter(({ key }) => tagged.has(key)));
  });
});
