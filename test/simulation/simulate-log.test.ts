import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { LOG_PRESETS } from "../../src/simulation/log-presets.ts";
import { POST_PRESETS } from "../../src/simulation/post-presets.ts";
import { simulateLog } from "../../src/simulation/simulate-log.ts";
import { simulatePosts } from "../../src/simulation/simulate-posts.ts";
import * as trails from "../../src/trails/index.ts";
import { study } from "../trails/support.ts";

const folksonomy = buildFolksonomy(simulatePosts(POST_PRESETS.demo));
const log = (changes) => [...simulateLog(folksonomy, { ...LOG_PRESETS.demo, ...changes })];
const studyOf = (changes) => study(folksonomy, { requests: log(changes) });

describe("a simulated log", () => {
  it("has the states and transitions that were asked for, among other requests", () => {
    const site = studyOf({ states: 500, transitions: 800 });
    expect([site.space.size, site.statistics().transitions]).toEqual([500, 800]);
    expect(site.trails.funnel.requests).toBeGreaterThan(800);
  });

  it("is decided by its seed", () => {
    expect(log({ transitions: 50 })).toEqual(log({ transitions: 50 }));
    expect(log({ transitions: 50 })).not.toEqual(log({ transitions: 50, seed: 2 }));
  });

  it("needs posts, and says so", () => {
    expect(() => [...simulateLog(buildFolksonomy([]), LOG_PRESETS.demo)]).toThrow("over posts");
  });

  it.each(trails.PAPER_HYPOTHESES.slice(1))("from %s ranks that hypothesis first", (hypothesis) => {
    const site = studyOf({ hypothesis });
    const largest = trails.defaultConcentrations(site.space.size).slice(-1);
    const [best] = trails.rankHypotheses(site.curves(trails.PAPER_HYPOTHESES, largest), 0);
    expect(best).toMatchObject({ hypothesis, overNext: { strength: "VERY_STRONG" } });
  });

  it.each([
    [{ page: 0.2, "user*tfidf": 0.5, folk: 0.3, category: 0, tfidf: 0 }],
    [{ "tfidf*!folk": 0.6, "user*(page + category)": 0.3, uniform: 0.1, folk: 0 }],
  ])("from the mixture %j gives its weights back", (planted) => {
    const terms = Object.entries(planted).map(([name, weight]) => `${weight}*${name}`);
    const site = studyOf({ hypothesis: terms.join(" + "), transitions: 20_000, habit: 0 });
    const fit = trails.fitMixture(
      site.select(),
      trails.visitorsOf(site.select(), folksonomy.users, ""),
      Object.keys(planted).map(site.predict),
      { concentration: 100_000, heldOutShare: 0.5, seed: 1 },
    );
    for (const { hypothesis, weight } of fit.components) {
      expect(Math.abs(weight - planted[hypothesis])).toBeLessThan(0.03);
    }
    expect(fit.overBestComponent.logBayesFactor).toBeGreaterThan(5);
  });
});
