import { expect, test } from "vitest";
import { IMPORT_FILES } from "../../src/api/importing/operation.ts";
import { contentsOf } from "../support/contents.ts";
import { lines } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();

async function importTexts(dataset, texts, options = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  return (await folkscope.query(IMPORT_FILES, { dataset, files, options })).importFiles;
}

const matrix = (...cells) => lines("source,target,weight", ...cells);
const TRAILS = { "walks.txt": lines("A B Café", "B A B", "Café A", "A D%C3%A9") };

async function cellsOf(dataset) {
  const { beliefs } = await contentsOf(folkscope, dataset);
  return beliefs.map(
    (cell) => `${cell.matrix} ${cell.source.name}${cell.target.name} ${cell.weight}`,
  );
}

async function compare(dataset, hypotheses) {
  const query = `query ($dataset: String!, $hypotheses: [String!]!) { dataset(name: $dataset) {
    compareHypotheses(hypotheses: $hypotheses, concentrations: [10]) {
      omissions curves { logEvidence } } } }`;
  return (await folkscope.query(query, { dataset, hypotheses })).dataset.compareHypotheses;
}

test("a matrix replaces the stored one of its name, and no other", async () => {
  await importTexts("again", {
    "mine.csv": matrix("A,B,1", "A,C,1"),
    "other.csv": matrix("A,C,5"),
  });
  await importTexts("again", { "mine.csv": matrix("A,B,1", "B,A,2") });
  expect(await cellsOf("again")).toEqual(["mine AB 1", "mine BA 2", "other AC 5"]);

  const version = '{ dataset(name: "again") { version } }';
  const before = await folkscope.query(version);
  await importTexts("again", { "mine.csv": matrix("A,B,1", "B,A,2") });
  expect(await folkscope.query(version)).toEqual(before);
  await importTexts("again", { "mine.csv": matrix("A,B,1") });
  expect(await folkscope.query(version)).not.toEqual(before);
});

test("in one import a later version wins, and the parts of one matrix are joined", async () => {
  const [first, second] = [matrix("A,B,1"), matrix("B,A,1")];
  await importTexts("versions", { "v1/mine.csv": first, "v2/mine.csv": second });
  expect(await cellsOf("versions")).toEqual(["mine BA 1"]);
  await importTexts("parts", { "mine/part-0.csv": first, "mine/part-1.csv": second });
  await importTexts("parts", { "a.csv": first, "b.csv": second }, { hypothesis: "named" });
  expect(await cellsOf("parts")).toEqual(["mine AB 1", "mine BA 1", "named AB 1", "named BA 1"]);
});

test("percent-encoded names are the states that they spell, and lost cells are told", async () => {
  await importTexts("spelt", {
    ...TRAILS,
    "plain.csv": matrix("B,Café,3", "B,A,1", "A,D%C3%A9,1"),
    "encoded.csv": matrix("B,Caf%C3%A9,1", "B,Café,2", "B,A,1", "A,Dé,1", "A,Nowhere,1"),
  });
  const { curves, omissions } = await compare("spelt", ["plain", "encoded"]);
  expect(curves[1]).toEqual(curves[0]);
  expect(omissions).toEqual([
    '1 of the 5 cells of the matrix "encoded" name a page that is no state, and are left out.',
  ]);
  expect((await compare("spelt", ["plain"])).omissions).toEqual([]);
});

test("matrices are listed with their lost cells, and can be deleted", async () => {
  await importTexts("listed", {
    ...TRAILS,
    "a b.csv": matrix("A,B,1", "A,Nowhere,1"),
    "b.csv": matrix("A,B,1"),
  });
  const list = async (args) => {
    const { dataset } = await folkscope.query(`{ dataset(name: "listed") { trails {
      matrices(${args}) { totalCount pageInfo { endCursor hasNextPage }
        nodes { name hypothesis cells cellsWithoutState pagesWithoutState } } } } }`);
    return dataset.trails.matrices;
  };
  const first = await list("first: 1");
  expect(first).toMatchObject({ totalCount: 2, pageInfo: { hasNextPage: true } });
  expect(first.nodes).toEqual([
    {
      name: "a b",
      hypothesis: '"a b"',
      cells: 2,
      cellsWithoutState: 1,
      pagesWithoutState: ["Nowhere"],
    },
  ]);
  expect((await list(`after: "${first.pageInfo.endCursor}"`)).nodes).toMatchObject([{ name: "b" }]);
  expect((await list('filter: { names: ["b"] }')).totalCount).toBe(1);

  const remove = 'mutation { deleteMatrix(dataset: "listed", name: "a b") }';
  expect(await folkscope.query(remove)).toEqual({ deleteMatrix: 2 });
  expect((await list("first: 5")).nodes).toMatchObject([{ name: "b" }]);
  await expect(folkscope.query(remove)).rejects.toThrow('There is no matrix "a b"');
});
