import { expect, test } from "vitest";
import { zipOf } from "../support/archives.ts";
import { lines, read } from "../support/files.ts";

const [A, B] = ["https://a.example/", "https://b.example/"];
const TIME = "2020-09-13T12:26:40Z";
const textsOf = ({ records }) =>
  records.flatMap(({ kind, title, description }) =>
    kind === "post" ? [[title, description]] : [],
  );

test("all parts of a Pocket archive are one person's, and only | cuts their tags", async () => {
  const header = "title,url,time_added,tags,status";
  const archive = zipOf({
    "part_000000.csv": lines(header, `One,${A},1600000000,sea birds|owls,unread`),
    "part_000001.csv": lines(header, `Two,${B},1600000000,sea birds,archive`, `No,x,1,,unread`),
  });
  expect((await read({ "ann.zip": archive })).posts).toEqual([
    ["ann", A, ["sea birds", "owls"], TIME],
    ["ann", B, ["sea birds"], TIME],
  ]);
});

test("Raindrop's excerpt is the description, and its notes stay out of the report", async () => {
  const result = await read({
    "ann.csv": lines(
      "id,title,note,excerpt,url,folder,tags,created,cover,highlights,favorite",
      `1,One,secret,About owls,${A},Unsorted,sea birds,${TIME},,,false`,
      `2,Two,,,${B},Work / Maps,,${TIME},,,true`,
      `3,Three,secret,,x,Unsorted,,${TIME},,,true`,
    ),
  });
  expect(result.posts).toEqual([
    ["ann", A, ["sea birds"], TIME],
    ["ann", B, ["work", "maps"], TIME],
  ]);
  expect(textsOf(result)[0]).toEqual(["One", "About owls"]);
  expect(JSON.stringify(result)).not.toContain("secret");
});

test.each([
  [
    "Instapaper's CSV",
    lines(
      "URL,Title,Selection,Folder,Timestamp,Tags",
      `${A},One,,Unread,1600000000,"[""sea birds""]"`,
      `${B},Two,,Archive,1600000000,[]`,
    ),
  ],
  [
    "Instapaper's CSV from before it had tags",
    lines("URL,Title,Selection,Folder,Timestamp", `${A},One,,Sea birds,1600000000`),
  ],
  [
    "Pocket's HTML",
    lines(
      "<html><title>Pocket Export</title><body><h1>Unread</h1><ul>",
      `<li><a href="${A}" time_added="1600000000" tags="sea birds">One</a></li>`,
      `</ul><h1>Read Archive</h1><ul><li><a href="${B}" time_added="1" tags="">Two</a></li>`,
      "</ul></body></html>",
    ),
  ],
  [
    "linkding's HTML",
    lines(
      "<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p>",
      `<DT><A HREF="${A}" ADD_DATE="1600000000" TAGS="sea birds,linkding:bookmarks.archived">One</A>`,
      "<DD>[linkding-notes]secret[/linkding-notes]",
      "</DL><p>",
    ),
  ],
  [
    "any table of addresses",
    lines("id,Link,Title,Tags,Saved,Folder", `1,${A},One,"sea birds,",2020-09-13 12:26:40,x`),
  ],
])("reads %s as one person's", async (_, text) => {
  const result = await read({ "ann.export": text });
  expect(result.posts).toEqual([["ann", A, ["sea birds"], TIME]]);
  expect(textsOf(result)).toEqual([["One", undefined]]);
});

test.each([0, 2])("linkding's JSON, indented by %i, is private unless shared", async (indent) => {
  const bookmark = { id: 1, title: "", notes: "", tag_names: ["owls"], date_added: TIME };
  const results = [
    { ...bookmark, url: A, shared: true },
    { ...bookmark, url: B, shared: false },
  ];
  const files = { "ann.json": JSON.stringify({ count: 2, next: null, results }, null, indent) };
  expect((await read(files)).posts).toEqual([["ann", A, ["owls"], TIME]]);
  const { records } = await read(files, { includePrivate: true });
  expect(records.filter(({ isPrivate }) => isPrivate)).toMatchObject([{ resource: B }]);
});

test("Pinboard's XML names its user", async () => {
  const xml = lines(
    '<?xml version="1.0"?>\n<posts user="bo">',
    `<post href="${A}" time="${TIME}" description="One" extended="x" tag="owls .gift" />`,
    `<post href="${B}" time="${TIME}" tag="owls" shared="no" />`,
    "</posts>",
  );
  expect(await read(xml)).toMatchObject({
    format: "pinboard",
    posts: [["bo", A, ["owls"], TIME]],
    dropped: { private: 1 },
  });
  await expect(read(xml.replace("</posts>", ""))).rejects.toThrow("cut off");
});

test("Zotero's authors and dates are the works', not the posts'", async () => {
  const files = {
    "ann.csv": lines(
      "Key,Item Type,Author,Title,DOI,Url,Date,Date Added,Manual Tags,Automatic Tags",
      `K1,book,"Lee, A.",One,10.1/AB,${A},1999,2020-09-13 12:26:40,"2,4-d; weeds",Botany`,
      `K2,book,"Lee, A.",Two,,${B},1999,2020-09-13 12:26:40,"2,4-d",`,
      'K3,book,"Lee, A.",Three,,,1999,2020-09-13 12:26:40,field work,',
    ),
  };
  const { posts, resources } = await read(files);
  expect(posts).toEqual([
    ["ann", "10.1/ab", ["2,4-d", "weeds"], TIME],
    ["ann", B, ["2,4-d"], TIME],
    ["ann", "K3", ["field work"], TIME],
  ]);
  expect(resources.K3.isPublication).toBe(true);
  expect((await read(files, { keepAutomaticTags: true })).tags).toContain("botany");
});

test("a BibTeX entry's keywords are its tags, however its program separates them", async () => {
  const result = await read({
    "ann.bib": String.raw`% Encoding: UTF-8
@string{owls = "Owls"}
@Article{lee99,
  Title = {On {O}wls, \emph{M{\"u}ller} \& 1 < 2},
  doi = {https://doi.org/10.1/A\_B},
  keywords = {2,4-d; {\"O}kologie; web_2.0},
  date-added = {2020-09-13 14:26:40 +0200},
}
@book{Lee 2001, title = owls # " at $5", keywords = {2,4-d, field work}, keywords = {more}}
@misc{, title = {Three}, interhash = {abc}, keywords = {owls myown}, added-at = {2020-09-13T12:26:40Z}}
@misc{bare, url = {${A}}}
@Comment{jabref-meta: databaseType:bibtex;}
`,
  });
  expect(result.posts).toEqual([
    ["ann", "10.1/a_b", ["2,4-d", "ökologie", "web_2.0"], TIME],
    ["ann", "Lee 2001: Owls at $5", ["2,4-d", "field work", "more"], undefined],
    ["ann", "abc", ["owls", "myown"], TIME],
  ]);
  expect(textsOf(result)[0][0]).toBe("On Owls, Müller & 1 < 2");
  expect(result.dropped).toEqual({ "no tags": 1 });
});

test("a broken BibTeX entry is named by its line, and loses no other", async () => {
  const text = lines("@book{a, keywords = {x}}", "@book{b, title = {{", "@book{c, keywords = {y}}");
  await expect(read(text)).rejects.toThrow("line 2: the entry is cut off");
  expect((await read(text, { skipMalformed: true })).tags).toEqual(["x", "y"]);
});

test.each([
  [
    "bookmark file",
    `<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n<DT><H3>F</H3>\n<DL><p>\n<DT><A HREF="${A}">One</A>\n<DD>Note\n</DL><p>\n<DT><A HREF="${B}" TAGS="t">Two</A>\n</DL>`,
  ],
  [
    "reading list",
    `<html><title>Pocket Export</title><ul>\n<li><a href="${A}" time_added="1" tags="t">One</a></li>\n</ul></html>`,
  ],
])("a %s that is cut off anywhere says so", async (_, whole) => {
  expect((await read(whole)).posts.length).toBeGreaterThan(0);
  for (let end = whole.indexOf("One"); end < whole.length - 3; end++)
    await expect(read(whole.slice(0, end))).rejects.toThrow("cut off");
});

test("a table of addresses is nobody's where a column could name its users", async () => {
  const table = lines("reader,url,tags", `ann,${A},owls`, `bo,${B},owls`);
  await expect(read(table)).rejects.toThrow("--columns user=reader");
  const catalogue = { "a.csv": lines("url,tags", `${A},x`), "b.csv": "user,item,tag\nu,r,t" };
  expect((await read(catalogue)).skipped).toEqual(["a.csv"]);
});

test("Stack Exchange's watermark and its Data Explorer's ownerless questions are counted", async () => {
  const row = (id) => `<row Id="${id}" PostTypeId="1" OwnerUserId="-1" Tags="|a|" />`;
  const dump = await read(lines("<posts>", row(7), row(1000000001), "</posts>"));
  expect([dump.posts.length, dump.dropped]).toEqual([1, { "the dump's watermark": 1 }]);
  const query = await read(lines("Id,OwnerUserId,Tags", "1,4,<a><b>", "2,,<a>"));
  expect(query).toMatchObject({
    posts: [["4", "1", ["a", "b"], undefined]],
    dropped: { "no user": 1 },
  });
});
