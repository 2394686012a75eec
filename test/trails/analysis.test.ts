import { describe, expect, it } from "vitest";
import * as trails from "../../src/trails/index.ts";
import { NAVIGATION, POSTS } from "./site.ts";
import { click, study } from "./support.ts";

const K = 1000;

/** Nine visitors move on once each, and one reloads a page 50 times. */
const requests = [
  ..."abcdefghi".split("").map((user) => click(user, `from ${user}`, `to ${user}`)),
  ...Array(50).fill(click("heavy", "A", "A")),
];
const site = study([], { requests });
const predictions = ["page", "!page"].map(site.predict);
const visitors = trails.visitorsOf(site.select(), site.folksonomy.users, "Resampling");
const leadOn = (filter) => {
  const [page, moving] = site.curves(["page", "!page"], [K], filter);
  return page.logEvidence[0] - moving.logEvidence[0];
};

describe("contributions", () => {
  it("add up to the log Bayes factor, the largest first", () => {
    const names = new trails.PageNames(site.folksonomy, site.trails.states.pages);
    const sources = trails.sourceContributions(site.select(), predictions, K, names);
    expect(sources.slice(0, 3).map(({ page }) => site.pathOf(page))).toEqual([
      "A",
      "from a",
      "from b",
    ]);
    expect(sources[1].logBayesFactor).toBeCloseTo(-Math.log(1 + K / 18), 9);
    expect(sources.reduce((sum, source) => sum + source.logBayesFactor, 0)).toBeCloseTo(
      leadOn({}),
      9,
    );
  });
});

describe("one heavy visitor", () => {
  it("is named as the one who decides the ranking", () => {
    const influences = trails.visitorInfluence(site.select(), visitors, predictions, K);
    expect(influences.map(({ bestWithout }) => bestWithout)).toEqual([
      "!page",
      ...Array(9).fill("page"),
    ]);
    for (const { visitor, leadWithout } of influences) {
      const others = { not: { visitors: [site.folksonomy.users.nameOf(visitor)] } };
      expect(leadWithout).toBeCloseTo(leadOn(others), 9);
    }
  });

  it("wins only the resamples that draw them: 1 − 0.9¹⁰ of all", () => {
    const settings = { concentration: K, resamples: 2000, seed: 1 };
    const [best] = trails.resampleRanking(site.select(), visitors, predictions, settings);
    expect(best).toMatchObject({ hypothesis: "page", rank: 1 });
    expect(best.rankShares[0]).toBeCloseTo(1 - 0.9 ** 10, 1);
  });

  it("cannot be resampled alone", () => {
    const alone = site.select({ visitors: ["heavy"] });
    expect(() => trails.visitorsOf(alone, site.folksonomy.users, "Resampling")).toThrow(
      "Resampling needs at least two visitors, but these transitions all have the same visitor.",
    );
  });
});

describe("a mixture", () => {
  it("is fitted without the visitors that it is scored on", () => {
    const two = study([], {
      requests: [click("a", "A", "A"), ...Array(2).fill(click("b", "A", "B"))],
    });
    const both = trails.visitorsOf(two.select(), two.folksonomy.users, "");
    const settings = { concentration: K, heldOutShare: 0.5, seed: 1 };
    const fit = trails.fitMixture(two.select(), both, ["page", "!page"].map(two.predict), settings);
    const [fittedOn, scoredOn] =
      fit.fitted.transitions === 1 ? fit.components : fit.components.toReversed();
    expect(fittedOn.weight).toBeCloseTo(1, 4);
    expect(fit.heldOutLogEvidence).toBeLessThan(scoredOn.heldOutLogEvidence);
    expect(fit.overBestComponent.logBayesFactor).toBeLessThan(0);
  });
});

describe("tags related by navigation", () => {
  it("count moves between different tags' pages, in either direction", () => {
    const moves = [
      click("ann", "/tag/web", "/user/ann/css"),
      click("ann", "/tag/css", "/tag/web"),
      click("ann", "/tag/web", "/tag/art"),
      click("ann", "/tag/web", "/user/ann/web"),
    ];
    const { folksonomy, trails: found } = study(POSTS, {
      requests: [...NAVIGATION.requests.slice(0, 7), ...moves],
    });
    const related = trails.navigatedTags(folksonomy, found, folksonomy.tags.idOf("web"));
    expect(related.map(({ tag, ...rest }) => [folksonomy.tags.nameOf(tag), rest])).toEqual([
      ["css", { count: 2, relatedness: Math.sqrt(4 / 6) }],
      ["art", { count: 1, relatedness: Math.sqrt(1 / 3) }],
    ]);
  });
});
