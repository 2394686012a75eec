import { describe, expect, it } from "vitest";
import { CLICKS, NAVIGATION, NON_TRANSITIONS, POSTS } from "./site.ts";
import { click, key, study } from "./support.ts";

const site = study(POSTS, NAVIGATION);
const transitionsIn = (filter, of = site) => of.statistics(filter).transitions;

describe("requests become transitions", () => {
  it("through filters that each count what they remove", () => {
    expect(site.trails.funnel.steps.map(({ removed }) => removed)).toEqual(Array(10).fill(1));
    expect(site.space.size).toBe(5);
    expect(site.statistics()).toEqual({
      sourceStates: 4,
      links: 5,
      transitions: 7,
      selfTransitions: 1,
      ownTransitions: 2,
      visitors: 3,
      trails: 5,
    });
  });

  it("for anonymous visitors on request, who are in no other subset", () => {
    const open = study(POSTS, NAVIGATION, { includeAnonymous: true });
    expect(transitionsIn({ subset: "OVERALL" }, open)).toBe(8);
    for (const subset of ["INSIDE", "OUTSIDE", "NEUTRAL", "SHORT_TERM", "CATEGORIZERS"]) {
      expect(transitionsIn({ subset }, open)).toBe(transitionsIn({ subset }));
    }
  });

  it("on pages with rare tags, if those are let into tag clouds", () => {
    expect(transitionsIn({}, study(POSTS, NAVIGATION, { minTagUses: 1 }))).toBe(8);
  });

  it("without the conditions on columns that a table lacks", () => {
    const requests = [{ referer: key("/tag/web"), target: key("/tag/art") }];
    expect(transitionsIn({}, study(POSTS, { requests }))).toBe(1);
  });

  it("or else an error says which filters removed them, and what to do", () => {
    expect(() =>
      study(
        POSTS,
        { requests: [NON_TRANSITIONS[1], NON_TRANSITIONS[4]] },
        { includeAnonymous: false },
      ).select(),
    ).toThrow(
      "None of the 2 requests is a transition (status other than 200 or 304: 1; nobody logged " +
        "in: 1). To count visitors who are not logged in, set includeAnonymous.",
    );
    expect(() => study(POSTS, { requests: [] }).select()).toThrow("has no requests");
  });
});

describe("a subset", () => {
  it.each([
    [{ subset: "INSIDE" }, 2],
    [{ subset: "OUTSIDE" }, 3],
    [{ subset: "FEMALE" }, 3],
    [{ subset: "MALE" }, 3],
    [{ subset: "NEUTRAL" }, 1],
    [{ subset: "LONG_TERM" }, 3],
    [{ subset: "SHORT_TERM" }, 4],
    [{ subset: "CATEGORIZERS" }, 1],
    [{ subset: "DESCRIBERS" }, 3],
    [{ subset: "GENERALISTS" }, 3],
    [{ from: 10, before: 40 }, 3],
    [{ sourceTypes: ["USER"], targetTypes: ["USER_TAG", "TAG"] }, 3],
    [{ visitors: ["ann", "dan"] }, 4],
    [{ attribute: { name: "Gender", values: ["FEMALE"] } }, 3],
    [{ attribute: { name: "age" } }, 6],
    [{ attribute: { name: "age", atLeast: 32, atMost: 45 } }, 3],
    [{ subset: "SHORT_TERM", and: [{ subset: "OUTSIDE" }], not: { visitors: ["dan"] } }, 2],
    [{ or: [{ subset: "INSIDE" }, { visitors: ["dan"] }] }, 3],
  ])("%j has %i transitions", (filter, count) => {
    expect(transitionsIn(filter)).toBe(count);
  });

  it("follows the thresholds that are set", () => {
    const other = study(POSTS, NAVIGATION, { longTermDays: 100, classShare: 0.5 });
    expect(transitionsIn({ subset: "LONG_TERM" }, other)).toBe(6);
    expect(transitionsIn({ subset: "GENERALISTS" }, other)).toBe(6);
    expect(() => study(POSTS, NAVIGATION, { classShare: 30 })).toThrow("Write 30 % as 0.3");
  });

  it.each([
    // "cat" and "dan" both have entropy 0, and the name decides.
    [{ subset: "SPECIALISTS" }, "no visitor is in the lower 0.3 of 4 users by tagEntropy"],
    [{ from: 1e9 }, "none is in this time range"],
    [{ subset: "INSIDE", visitors: ["bob"] }, "none meets all its conditions at once"],
    [{ visitors: ["zoe"] }, 'no user "zoe"'],
    [{ attribute: { name: "gendre" } }, 'Did you mean "gender"?'],
  ])("%j is refused with the reason", (filter, message) => {
    expect(() => site.select(filter)).toThrow(message);
  });

  it("by gender asks for a user table if there is none", () => {
    const bare = study(POSTS, { requests: CLICKS });
    expect(() => bare.select({ subset: "MALE" })).toThrow("Import a user table");
  });
});

describe("a hypothesis with nothing to go on is refused", () => {
  const named = study([], { requests: [click("ann", "A", "B")] });
  const tagsOnly = study(POSTS, { requests: [click("ann", "/tag/web", "/tag/art")] });

  it.each([
    ["page*tfidf", named, "needs pages that list posts"],
    ["folk", named, "This data supports uniform, page."],
    ["user", tagsOnly, "needs users' pages"],
    ["category", tagsOnly, "all are of one category"],
    ["tfidf", tagsOnly, "is 0 for every target"],
    ["indegree", site, "needs a link graph"],
    ["page*!page", site, "is 0 for every target"],
  ])("%s", (hypothesis, data, message) => {
    expect(() => data.predict(hypothesis)).toThrow(message);
  });
});
