import { beforeAll, describe, expect, it } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";
import { dataPath, expected, hasSharedData } from "../support/shared-data.ts";

const COMPARE = `query ($name: String!, $hypotheses: [String!], $k: [Float!], $subset: TrailSubset) {
  dataset(name: $name) {
    compareHypotheses(hypotheses: $hypotheses, concentrations: $k, subset: $subset) {
      states sourceStates links transitions curves { hypothesis logEvidence }
    }
  }
}`;

function expectMatch({ curves, ...counts }, { logEvidence, ...expectedCounts }) {
  expect(counts).toEqual(expectedCounts);
  expect(curves.map(({ hypothesis }) => hypothesis)).toEqual(Object.keys(logEvidence));
  for (const curve of curves) {
    const errors = logEvidence[curve.hypothesis].map(
      (value, k) => curve.logEvidence[k] / value - 1,
    );
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-7);
  }
}

describe.runIf(hasSharedData)("compared with an independent implementation", () => {
  const folkscope = useFolkscope();

  beforeAll(async () => {
    await folkscope.import("log", dataPath("bibsonomy-core3"), dataPath("simulated-log"));
    await folkscope.import("wiki", dataPath("wikispeedia"));
  }, 300_000);

  it("the nine hypotheses match on all twelve subsets of the simulated log", async () => {
    const { states, concentrations: k, subsets } = expected("trails-simulated-log");
    expect(Object.keys(subsets)).toHaveLength(12);
    for (const [name, reference] of Object.entries(subsets)) {
      const subset = name.replace("Term", "_term").toUpperCase();
      const { dataset } = await folkscope.query(COMPARE, { name: "log", k, subset });
      expectMatch(dataset.compareHypotheses, { states, ...reference });
    }
  });

  it("the similarities match", async () => {
    for (const [path, to, similarity] of expected("trails-simulated-log").similarities) {
      const { dataset } = await folkscope.query(
        `query ($path: String!, $to: String!) {
          dataset(name: "log") { page(path: $path) { similarity(to: $to) } }
        }`,
        { path, to },
      );
      expect(dataset.page.similarity).toBeCloseTo(similarity, 6);
    }
  });

  it("the curves of Wikispeedia match", async () => {
    const {
      concentrations: k,
      states,
      sourceStates,
      links,
      transitions,
      logEvidence,
    } = expected("trails-wikispeedia");
    const hypotheses = Object.keys(logEvidence);
    const { dataset } = await folkscope.query(COMPARE, { name: "wiki", hypotheses, k });
    expectMatch(dataset.compareHypotheses, {
      states,
      sourceStates,
      links,
      transitions,
      logEvidence,
    });
  });
});

/** A folder with Wikispeedia's articles as NAME.txt, which is too large to lie among the other data. */
const TEXTS = process.env.FOLKSCOPE_TEST_TEXTS;

describe.runIf(hasSharedData)("on the finished games of Wikispeedia", () => {
  const folkscope = useFolkscope();

  beforeAll(async () => {
    const site = ["articles", "links", "categories"].map((name) =>
      dataPath("wikispeedia", `${name}.tsv`),
    );
    const trails = dataPath("wikispeedia-finished", "trails.txt");
    await folkscope.import("games", trails, ...site, ...(TEXTS ? [TEXTS] : []));
  }, 300_000);

  async function expectCurves(needTexts) {
    const { states, transitions, concentrations: k, logEvidence: all } = expected("trails-sites");
    const hypotheses = Object.keys(all).filter((text) => text.includes("cosine") === needTexts);
    const { dataset } = await folkscope.query(COMPARE, { name: "games", hypotheses, k });
    const { curves, ...counts } = dataset.compareHypotheses;
    const logEvidence = Object.fromEntries(hypotheses.map((text) => [text, all[text]]));
    expect(counts).toMatchObject({ states, transitions });
    expectMatch({ curves }, { logEvidence });
  }

  it("degrees, categories and groups match", () => expectCurves(false));

  it.runIf(TEXTS)("the texts match, and with them MixedTrails", () => expectCurves(true));

  it("the orders match", async () => {
    const { trails, orders } = expected("trails-sites");
    const { dataset } = await folkscope.query(`{ dataset(name: "games") { trails {
      statistics { trails } orders(upTo: 3) { order logLikelihood aic logEvidence } } } }`);
    expect(dataset.trails.statistics.trails).toBe(trails);
    for (const { order, ...values } of orders) {
      for (const [name, value] of Object.entries(values)) {
        expect(dataset.trails.orders[order][name] / value).toBeCloseTo(1, 9);
      }
    }
  });
});
