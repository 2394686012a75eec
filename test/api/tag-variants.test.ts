import { beforeAll, expect, test } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const USES = { "hip-hop": 3, hiphop: 1, library: 1, libraries: 2, "to-read": 2, toread: 1, tea: 4 };
const PAIR = "tag { name } variant { name }";

const candidates = async (args, fields = `nodes { ${PAIR} }`) =>
  (await folkscope.query(`{ dataset(name: "untidy") { mergeCandidates(${args}) { ${fields} } } }`))
    .dataset.mergeCandidates;
const namesOf = ({ nodes }) => nodes.map(({ tag, variant }) => `${variant.name} → ${tag.name}`);

beforeAll(() =>
  folkscope.write(
    "untidy",
    Object.entries(USES).flatMap(([tag, uses]) =>
      Array.from({ length: uses }, (_, use) => ({
        user: `u${use}`,
        resource: `${tag}-${use}`,
        tags: [tag],
      })),
    ),
  ),
);

test("a tag lists its variants with their evidence", async () => {
  const { dataset } = await folkscope.query(`{ dataset(name: "untidy") { tag(name: "hiphop") {
    variants { nodes { variant { name postCount } spelling sharedPosts reasons } } } } }`);
  expect(dataset.tag.variants.nodes).toEqual([
    {
      variant: { name: "hip-hop", postCount: 3 },
      spelling: "PUNCTUATION",
      sharedPosts: 0,
      reasons: ["They differ only in punctuation, spaces or accents.", "No post has both."],
    },
  ]);
});

test("candidates are filtered, and a score out of range is refused", async () => {
  expect(namesOf(await candidates("filter: { spellings: [PLURAL] }"))).toEqual([
    "library → libraries",
  ]);
  expect(await candidates("filter: { minScore: 0.7 }", "totalCount")).toEqual({ totalCount: 2 });
  await expect(candidates("filter: { minScore: 80 }")).rejects.toThrow("from 0 to 1");
});

test("each pair is listed once, and a cursor keeps its place when a pair is merged", async () => {
  const page = await candidates("first: 1", `nodes { ${PAIR} } totalCount pageInfo { endCursor }`);
  expect([page.totalCount, namesOf(page)]).toEqual([3, ["hiphop → hip-hop"]]);
  await folkscope.query(
    `mutation { mergeTags(dataset: "untidy", tags: ["hiphop"], into: "hip-hop") { name } }`,
  );
  const rest = ["toread → to-read", "library → libraries"];
  expect(namesOf(await candidates(`after: "${page.pageInfo.endCursor}"`))).toEqual(rest);
  expect(namesOf(await candidates("first: 5"))).toEqual(rest);
});
