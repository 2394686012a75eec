// What a front-end needs to show readers names and explanations in place of code.
import { beforeAll, describe, expect, it } from "vitest";
import { communityPosts } from "../support/communities.ts";
import { useFolkscope } from "../support/folkscope.ts";
import { writeSite } from "../trails/site.ts";
import { click } from "../trails/support.ts";

const folkscope = useFolkscope();
const ask = async (name, fields) =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;

beforeAll(() => writeSite(folkscope, "site"));

describe("recommenders", () => {
  it("have titles and explanations for their families and settings, with no name from the code", async () => {
    const { algorithms } = await folkscope.query(
      "{ algorithms { name summary familyTitle familySummary settings { name title explanation } } }",
    );
    expect(algorithms.find(({ name }) => name === "THREE_LT")).toMatchObject({
      summary: "3L weighted by recency.",
      familyTitle: "Cognitive",
      familySummary: "Models of human memory.",
    });
    const settings = algorithms.flatMap((algorithm) => algorithm.settings);
    expect(settings.filter(({ name, title }) => name === title)).toEqual([]);
    expect(JSON.stringify(algorithms)).not.toMatch(/`|""/);
  });

  it("are listed one by one in a plan, also where they are seeds of one method", async () => {
    const { experimentPlan } = await folkscope.query(`{ experimentPlan(seeds: 2, recommenders: [
      { algorithm: PITF, seed: 7 }, { algorithm: PITF, seed: 9 }, { algorithm: LDA, topics: 3 }
    ]) { recommenders methods } }`);
    expect(experimentPlan).toEqual({
      recommenders: ["PITF:seed=7", "PITF:seed=9", "LDA:topics=3"],
      methods: ["PITF", "LDA:topics=3"],
    });
  });

  it("go by the papers' names in titled findings", async () => {
    await folkscope.write("posts", communityPosts().slice(0, 100));
    const { runEvaluation } = await folkscope.query(`mutation { runEvaluation(dataset: "posts",
      recommenders: [{ algorithm: MP_UR }, { algorithm: BLL_C, beta: 0.3, decay: 1 }]) {
        findings { titled { methods { label } latex: table(format: LATEX) table(format: CELLS, measures: [{ metric: MAP, k: 20 }]) } }
        run { results { title } } } }`);
    const { methods, table, latex } = runEvaluation.findings.titled;
    const titles = ["MP_u,r", "BLL+C (β = 0.3, decay d = 1)"];
    expect(methods.map(({ label }) => label)).toEqual(titles);
    expect(runEvaluation.run.results.map(({ title }) => title)).toEqual(titles);
    const { columns, rows } = JSON.parse(table);
    expect(columns[1]).toEqual({ title: "MAP@20", digits: 3, best: "highest" });
    expect(rows.map(([label]) => label)).toEqual(titles);
    expect(latex).toContain(String.raw`BLL+C ($\beta$ = 0.3`);
  });
});

describe("trails", () => {
  it("check each hypothesis by itself, and say what is wrong with it", async () => {
    const written = ["folk * tfidf", "flok", "links", "page*!page", "if(age>40, page, user)"];
    const { trails } = await ask(
      "site",
      `trails { checkedHypotheses(hypotheses: ${JSON.stringify(written)}) { nodes { expression title family obstacle } } }`,
    );
    expect(trails.checkedHypotheses.nodes.map(Object.values)).toEqual([
      ["folk * tfidf", "Folksonomy consistent and semantic", "Combined hypotheses", null],
      ["flok", "flok", "Combined hypotheses", expect.stringContaining('Did you mean "folk"?')],
      ["links", "Links", "The link graph", expect.stringContaining("needs a link graph")],
      ["page*!page", "page*!page", "Combined hypotheses", expect.stringContaining("is 0")],
      [written[4], written[4], "Groups", null],
    ]);
  });

  it("check by default what a comparison takes, and the paper's hypotheses that it omits", async () => {
    await folkscope.write("named", [{ kind: "request", ...click(undefined, "Bee", "Honey") }]);
    const { trails, compareHypotheses } = await ask(
      "named",
      `trails { checkedHypotheses { nodes { expression obstacle } } } compareHypotheses { curves { hypothesis } }`,
    );
    const { nodes } = trails.checkedHypotheses;
    expect(nodes.filter(({ obstacle }) => !obstacle).map(({ expression }) => expression)).toEqual(
      compareHypotheses.curves.map(({ hypothesis }) => hypothesis),
    );
    expect(nodes.find(({ expression }) => expression === "folk").obstacle).toMatch(/list posts/);
  });

  it("give each narrowed subset the headline of its comparison, or the reason why it has none", async () => {
    const [hypotheses, where] = ['["page", "user"]', '{ visitors: ["ann"] }'];
    const { trails, compareHypotheses } = await ask(
      "site",
      `trails { subsets(where: ${where}, first: 4) { nodes { family transitions obstacle headline(hypotheses: ${hypotheses}) { text } } } }
       compareHypotheses(hypotheses: ${hypotheses}, where: ${where}, subset: INSIDE) { headline { text } }`,
    );
    const [overall, inside, , male] = trails.subsets.nodes;
    expect(overall.transitions).toBe(3);
    expect(inside).toMatchObject({ transitions: 2, ...compareHypotheses });
    expect(male).toEqual({
      family: "Gender",
      transitions: 0,
      obstacle: expect.stringContaining("no transitions"),
      headline: null,
    });
  });

  it("explain K, and list what filters and groups can ask for", async () => {
    const { trails } = await ask(
      "site",
      "trails { concentration { title defaults } pageTypes linkTypes visitorAttributes { nodes { name examples } } }",
    );
    expect(trails).toEqual({
      concentration: { title: "Concentration K", defaults: [0, 1, 10, 100, 1000] },
      pageTypes: ["USER", "USER_TAG", "TAG", "RESOURCE"],
      linkTypes: [],
      visitorAttributes: {
        nodes: [
          { name: "age", examples: ["31", "45"] },
          { name: "gender", examples: ["Female", "m"] },
        ],
      },
    });
  });

  it("count more transitions than an Int holds", async () => {
    const counted = (to, more) => ({
      kind: "request",
      ...click(undefined, "Bee", to, { count: 2e9, ...more }),
    });
    await folkscope.write("busy", [
      counted("Bee", { linkType: "link" }),
      counted("Bee", { linkType: "other" }),
      counted("Honey"),
    ]);
    const pairs = (after) =>
      `transitionCounts(first: 1, after: ${JSON.stringify(after)}) { nodes { count } pageInfo { endCursor } }`;
    const { compareHypotheses, trails, page } = await ask(
      "busy",
      `compareHypotheses { selfTransitions statistics { transitions selfTransitions }
         contributions(first: 1) { sources { transitions } } }
       trails { ${pairs(null)} } page(path: "Bee") { nextPages(first: 1) { count } }`,
    );
    expect(compareHypotheses).toEqual({
      selfTransitions: 4e9,
      statistics: { transitions: 6e9, selfTransitions: 4e9 },
      contributions: { sources: [{ transitions: 6e9 }] },
    });
    expect([trails.transitionCounts.nodes, page.nextPages]).toEqual([
      [{ count: 4e9 }],
      [{ count: 4e9 }],
    ]);
    const next = await ask(
      "busy",
      `trails { ${pairs(trails.transitionCounts.pageInfo.endCursor)} }`,
    );
    expect(next.trails.transitionCounts.nodes).toEqual([{ count: 2e9 }]);
    await expect(ask("busy", "compareHypotheses { transitions }")).rejects.toThrow(
      "Ask for statistics { transitions }",
    );
  });
});
