import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const latin1 = (text) => Buffer.from(text, "latin1");

const LASTFM = {
  "user_taggedartists.dat":
    "userID\tartistID\ttagID\tday\tmonth\tyear\r\n2\t52\t1\t1\t4\t1956\r\n2\t53\t2\t2\t4\t2009\r\n",
  "tags.dat": latin1('tagID\ttagValue\r\n1\t"open\r\n2\tCafé\r\n'),
  "artists.dat": "id\tname\turl\tpictureURL\n52\tBjörk\thttp://music.example/52\t\n",
  "user_friends.dat": "userID\tfriendID\n2\t275\n",
};

test("reads each file in its own encoding, with a quote that never closes", async () => {
  const { format, posts, resources, skipped } = await read(LASTFM);
  expect(format).toBe("hetrec");
  expect(posts).toEqual([
    ["2", "52", ['"open'], "1956-04-01T00:00:00Z"],
    ["2", "53", ["café"], "2009-04-02T00:00:00Z"],
  ]);
  expect(resources).toEqual({ 52: { title: "Björk", url: "http://music.example/52" } });
  expect(skipped).toEqual(["user_friends.dat"]);
});

test("prefers the twin with timestamps, which are milliseconds however small", async () => {
  const twin = lines("userID\tartistID\ttagID\ttimestamp", "2\t52\t1\t-86400000");
  const { times, skipped } = await read({ ...LASTFM, "user_taggedartists-timestamps.dat": twin });
  expect(times).toEqual(["1969-12-31T00:00:00Z"]);
  expect(skipped).toContain("user_taggedartists.dat");
});

test.each([
  ["bookmark", "", "bookmarks.dat", "id\tmd5\ttitle\turl\n9\tab49\tÉté\t\n"],
  ["movie", "date_", "movies.dat", "id\ttitle\timdbID\n9\tÉté\t0114709\n"],
])("reads the %s data set's headers and times of day", async (item, prefix, itemFile, items) => {
  const parts = ["day", "month", "year", "hour", "minute", "second"].map((part) => prefix + part);
  const { posts, resources } = await read({
    [`user_tagged${item}s.dat`]: lines(
      `userID\t${item}ID\ttagID\t${parts.join("\t")}`,
      "8\t9\t1\t29\t10\t2006\t23\t20\t15",
    ),
    "tags.dat": "id\tvalue\n1\tearth\n",
    [itemFile]: latin1(items),
  });
  expect(posts).toEqual([["8", "9", ["earth"], "2006-10-29T23:20:15Z"]]);
  expect(resources).toEqual({ 9: { title: "Été" } });
});

test("tag ids are never taken for tags", async () => {
  await expect(read(LASTFM["user_taggedartists.dat"])).rejects.toThrow(
    "tags.dat, which is not beside",
  );
  await expect(read({ ...LASTFM, "tags.dat": "id\tvalue\n1\ta\n" })).rejects.toThrow(
    'line 3: tags.dat has no tag with the id "2"',
  );
});

test("columns in another order, and a further one, give the same posts", async () => {
  const saved = lines(
    "note\tyear\tmonth\tday\ttagID\tartistID\tuserID",
    "ok\t2009\t4\t2\t2\t53\t2",
  );
  const { posts } = await read({ ...LASTFM, "user_taggedartists.dat": saved });
  expect(posts).toEqual([["2", "53", ["café"], "2009-04-02T00:00:00Z"]]);
});

test("names that were saved again as UTF-8 are refused rather than garbled", async () => {
  const saved = "tagID\ttagValue\n1\tjazz\n2\tCafé 東京 😀\n";
  await expect(read({ ...LASTFM, "tags.dat": saved })).rejects.toThrow(
    /tags.dat, line 3: .*garbled, such as "Ã©".*--encoding utf-8/,
  );
  const tags = ["jazz", "café 東京 😀"];
  expect((await read({ ...LASTFM, "tags.dat": saved }, { encoding: "utf-8" })).tags).toEqual(tags);
  expect((await read({ ...LASTFM, "tags.dat": `\uFEFF${saved}` })).tags).toEqual(tags);
});

test("a tag that was garbled when it was crawled stays as it was published", async () => {
  const published = latin1("tagID\ttagValue\n1\tcafÃ©\n2\tcafé\n");
  expect((await read({ ...LASTFM, "tags.dat": published })).tags).toEqual(["cafã©", "café"]);
});

test("where no file is recognised, the one with the posts gets its own cause", async () => {
  const renamed = { ...LASTFM, "user_taggedartists.dat": "who\twhat\thow\n2\t52\t1\n" };
  await expect(read({ ...renamed, "user_friends.dat": "" })).rejects.toThrow(
    /user_taggedartists.dat: .*user=who,resource=what,tag=how/,
  );
});

test.each([
  ["a further column", "tagID\ttagValue\tnote\n1\tjazz\tok\n2\tid\tok\n"],
  ["its columns swapped", "tagValue\ttagID\njazz\t1\nid\t2\n"],
  ["every cell quoted", '"tagID"\t"tagValue"\n"1"\t"jazz"\n"2"\t"id"\n'],
  ["no header", "1\tjazz\n2\tid\n"],
])("tags.dat with %s gives the same tags", async (_, saved) => {
  expect((await read({ ...LASTFM, "tags.dat": saved })).tags).toEqual(["jazz", "id"]);
});

test("a date that lacks one of its columns is refused", async () => {
  const saved = lines("userID\tartistID\ttagID\tday\tmonth\tJahr", "2\t52\t1\t1\t4\t2009");
  await expect(read({ ...LASTFM, "user_taggedartists.dat": saved })).rejects.toThrow(
    "day, month and year",
  );
});
