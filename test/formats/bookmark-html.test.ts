import { expect, test } from "vitest";
import { lines, read } from "../support/files.ts";

const page = (...entries) =>
  lines(
    "<!DOCTYPE NETSCAPE-Bookmark-file-1>",
    "<H1>Bookmarks</H1>",
    "<DL><p>",
    ...entries,
    "</DL><p>",
  );
const link = (url, more = "") => `<DT><A HREF="${url}" ADD_DATE="1456433741" ${more}>Title</A>`;
const urls = ({ posts }) => posts.map(([, url]) => url);

test("the user is the file's name, unless an option gives one", async () => {
  const files = {
    "anna.html": page(
      '<DT><A HREF="http://a.example/?x=1&amp;y=2&copy=3" ADD_DATE="1456433741" TAGS="A,b c">R&amp;D</A>',
      "<DD>A note",
    ),
  };
  const url = "http://a.example/?x=1&y=2&copy=3";
  const { format, posts, resources } = await read(files);
  expect(format).toBe("bookmarks");
  expect(posts).toEqual([["anna", url, ["a", "b c"], "2016-02-25T20:55:41Z"]]);
  expect(resources).toEqual({ [url]: { title: "R&D", url, description: "A note" } });
  expect((await read(files, { user: "bo" })).posts[0][0]).toBe("bo");
});

test("dates may be seconds, milliseconds, microseconds or unknown", async () => {
  const dates = ["1456433741", "1456433741000", "1456433741000000", "0"];
  const { times } = await read(
    page(...dates.map((date) => `<DT><A HREF="u" ADD_DATE="${date}" TAGS="t">x</A>`)),
  );
  expect(times).toEqual([...Array(3).fill("2016-02-25T20:55:41Z"), undefined]);
});

test("folders, without the browser's own, are the tags of a bookmark that has none", async () => {
  const { posts, dropped } = await read(
    page(
      '<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Symbolleiste</H3>',
      "<DL><p>",
      link("loose"),
      "<DT><H3>Work</H3>",
      "<DD>About work",
      "<DL><p>",
      "<DT><H3>Graphs</H3>",
      "<DL><p>",
      link("deep"),
      "<DD>A note",
      link("tagged", 'TAGS="own"'),
      "</DL><p>",
      link("shallow"),
      "</DL><p>",
      "</DL><p>",
      "<DT><H3>Other Bookmarks</H3>",
      "<DL><p>",
      link("other"),
      link("place:sort=8"),
      "</DL><p>",
    ),
  );
  expect(posts.map(([, url, tags]) => [url, tags])).toEqual([
    ["deep", ["work", "graphs"]],
    ["tagged", ["own"]],
    ["shallow", ["work"]],
  ]);
  expect(dropped).toEqual({ "no tags": 2, "not a bookmark": 1 });
});

test.each([
  'See <A HREF="extra" TAGS="x">this</A>',
  '<dl><dt><a href="extra">term</a><dd>meaning</dl>',
  "<script>",
  "<!-- open",
  "<textarea><title>",
  '<b title="open',
  "<h3>Heading</h3>",
  "1 < 2",
])("the note %s makes no post and loses none", async (note) => {
  const result = await read(
    page("<DT><H3>F</H3>", "<DL><p>", link("first"), `<DD>${note}`, link("second"), "</DL><p>"),
  );
  expect(urls(result)).toEqual(["first", "second"]);
  expect(result.tags).toEqual(["f", "f"]);
});

test("unclosed, stray and lower-case elements on one line lose no bookmark", async () => {
  const html =
    '<dl><dt><a href="a" tags="t">A</b></p><dd>note<dt><a href="b" tags="t">B<hr><dt><a href="c" tags="t">';
  expect(urls(await read(html))).toEqual(["a", "b", "c"]);
});

test("private bookmarks are counted but not shown, and kept on request", async () => {
  const html = page(link("open", 'TAGS="t" PRIVATE="0"'), link("secret", 'TAGS="t" PRIVATE="1"'));
  const { report, records, dropped } = await read(html);
  expect(dropped).toEqual({ private: 1 });
  expect(JSON.stringify({ report, records })).not.toContain("secret");
  expect(urls(await read(html, { includePrivate: true }))).toEqual(["open", "secret"]);
});

test("a declared encoding is honoured", async () => {
  const html = `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=ISO-8859-1">${page(link("u", 'TAGS="café"'))}`;
  expect((await read(Buffer.from(html, "latin1"))).tags).toEqual(["café"]);
});

test("a bookmark that breaks off, or endless nesting, is an error with its line", async () => {
  await expect(read(`${page(link("a", 'TAGS="t"'))}<DT><A HREF="b" TA`)).rejects.toThrow(
    "line 6: the bookmark breaks off",
  );
  await expect(read(page(link("a"), `<DD>${"<b>".repeat(300_000)}`))).rejects.toThrow(
    "line 4: elements may be nested",
  );
});

test.each([
  ["ISO-8859-1", "garbled"],
  ["ISO-2022-KR", "the encoding that it declares cannot be read"],
])("a UTF-8 file that declares %s is refused", async (charset, message) => {
  const html = `<META charset="${charset}">${page(link("u", 'TAGS="café"'))}`;
  await expect(read(html)).rejects.toThrow(message);
  expect((await read(html, { encoding: "utf-8" })).tags).toEqual(["café"]);
});
