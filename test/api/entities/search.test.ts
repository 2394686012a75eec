import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../../support/folkscope.ts";
import { asking } from "./support.ts";

const folkscope = useFolkscope();
const ask = asking(folkscope, "library");
const TITLES = [
  "Café Society",
  "CAFÉ AU LAIT",
  "cafe\u0301 noir",
  "Die Straße",
  "STRASSE 100%",
  "ΟΔΌΣ Αθηνών",
  "Война и МИР",
  "İstanbul ırmak",
  "Łódź ŒUVRE Søren’s",
  "ﬁle_name",
  "東京の天気",
];

beforeAll(() =>
  folkscope.write("library", [
    { user: "ann", resource: "untitled", tags: ["web", "web design", "webapp", "école"] },
    { user: "bob", resource: "untitled", tags: ["webapp", "web"] },
    { user: "cy", resource: "untitled", tags: ["webapp", "w%"] },
    { user: "ann", resource: "other", tags: ["web"] },
    { user: "spam", resource: "untitled", tags: ["pills"] },
    { kind: "user", name: "spam", attributes: new Map(), isSpammer: true },
    { kind: "request", referer: "none", target: { type: "TAG", tag: "web secret" } },
    { kind: "request", referer: "none", target: { type: "NAMED", name: "Café_Müller" } },
    ...TITLES.flatMap((title) => [
      { user: "dee", resource: title, tags: ["book"] },
      { kind: "resource", key: title, title },
    ]),
  ]),
);

test.each([
  ["cafe", [0, 1, 2]],
  ["CAFÉ", [0, 1, 2]],
  ["lait  caf", [1]],
  ["strasse", [3, 4]],
  ["STRAẞE", [3, 4]],
  ["οδοσ αθηνων", [5]],
  ["ΟΔΟΣ", [5]],
  ["ВОЙНА мир", [6]],
  ["istanbul IRMAK", [7]],
  ["lodz oeuvre soren's", [8]],
  ["file", [9]],
  ["天気", [10]],
  ["%", [4]],
  ["e_", [9]],
  ["cafe strasse", []],
])("a search for %s ignores case and accents", async (search, found) => {
  const { resources } = await ask("resources(filter: { search: $search }) { nodes { title } }", {
    search: ["String", search],
  });
  expect(resources.nodes.map(({ title }) => title)).toEqual(found.map((index) => TITLES[index]));
});

test("a title with an endless run of marks is found by its other words", async () => {
  const title = `Zoë${"\u0301\u20d2".repeat(190_000)} Café`;
  await folkscope.write("marks", [{ user: "ann", resource: "r", tags: ["t"], title }]);
  const { resources } = await asking(
    folkscope,
    "marks",
  )('resources(filter: { search: "zoe cafe" }) { totalCount }');
  expect(resources.totalCount).toBe(1);
});

test("an overlong search is refused", async () => {
  await expect(
    ask(`resources(filter: { search: "${"a".repeat(201)}" }) { totalCount }`),
  ).rejects.toThrow("longer than 200 characters");
});

test.each([
  ["WE", ["web", "webapp", "web design"]],
  ["web ", ["web design"]],
  ["E\u0301", ["école"]],
  ["w%", ["w%"]],
  ["", ["book", "web", "webapp"]],
  ["w\0", []],
])(
  "%j is completed to tags in use, the most used first and then by name",
  async (prefix, names) => {
    const { completeTag } = await ask("completeTag(prefix: $prefix, first: 3) { name }", {
      prefix: ["String!", prefix],
    });
    expect(completeTag.map(({ name }) => name)).toEqual(names);
  },
);

test("tag clouds rank by count and then by name, and leave out spammers", async () => {
  const cloud = "tagCloud(first: 3) { count tag { name } }";
  const found = await ask(`ann: user(name: "ann") { ${cloud} } spam: user(name: "spam") { ${cloud} }
    resource(key: "untitled") { ${cloud} }`);
  const counts = ({ tagCloud }) => tagCloud.map(({ tag, count }) => `${tag.name} ${count}`);
  expect(counts(found.ann)).toEqual(["web 2", "web design 1", "webapp 1"]);
  expect(counts(found.resource)).toEqual(["webapp 3", "web 2", "w% 1"]);
  expect(counts(found.spam)).toEqual([]);
});

test("related tags rank by the cosine of their posts", async () => {
  const { tag } = await ask(
    'tag(name: "web") { relatedTags(first: 2) { tag { name postCount } count relatedness } }',
  );
  expect(tag.relatedTags).toEqual([
    { tag: { name: "webapp", postCount: 3 }, count: 2, relatedness: expect.closeTo(2 / 3, 12) },
    {
      tag: { name: "web design", postCount: 1 },
      count: 1,
      relatedness: expect.closeTo(1 / Math.sqrt(3), 12),
    },
  ]);
});

test.each([
  ["tags", 'search: "DESIGN"', "name", ["web design"]],
  ["tags", 'search: "cole"', "name", ["école"]],
  ["tags", 'spelt: "Web"', "name", ["web"]],
  ["tags", 'spelt: "w%"', "name", ["w%"]],
  ["users", 'search: "PA"', "name", ["spam"]],
  ["users", 'spelt: "ÄNN "', "name", ["ann"]],
  ["resources", 'search: "title"', "key", ["untitled"]],
  ["resources", 'spelt: "die strasse"', "key", ["Die Straße"]],
  ["resources", 'spelt: "strasse"', "key", []],
  ["pages", 'search: "muller"', "name", ["Café_Müller"]],
  ["pages", 'spelt: "cafe_muller"', "name", ["Café_Müller"]],
])("%s are found by %s", async (list, filter, field, expected) => {
  const found = await ask(`${list}(filter: { ${filter} }) { nodes { ${field} } }`);
  expect(found[list].nodes.map((node) => node[field])).toEqual(expected);
});
