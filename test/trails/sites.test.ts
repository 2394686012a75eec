import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { logRisingSlope } from "../../src/trails/evidence.ts";
import * as trails from "../../src/trails/index.ts";
import { click, key, study } from "./support.ts";

const MINUTE = 60;

/** One trail for each text of states, each with a visitor of its own. */
const walks = (...texts) =>
  texts.flatMap((text, trail) => {
    const states = text.split(" ");
    return states
      .slice(1)
      .map((to, at) => click(`u${trail}`, states[at], to, { trail: `${trail}` }));
  });

describe("a visitor's transitions", () => {
  const at = (visitor, minutes, from, to) =>
    click(undefined, from, to, { visitor, time: minutes * MINUTE });
  const requests = [
    at("x", 61, "c", "a"),
    at("x", 0, "a", "b"),
    at("y", 1, "a", "c"),
    at("x", 30, "b", "c"),
  ];

  it("are cut into trails at pauses of more than 30 minutes, or as set", () => {
    const site = study([], { requests });
    expect([...site.trails.transitions.step]).toEqual([1, 1, 1, 2]);
    expect(site.statistics()).toMatchObject({ transitions: 4, visitors: 2, trails: 3 });
    expect(site.statistics({ step: { min: 2 } }).transitions).toBe(1);
    expect(study([], { requests }, { maxPauseMinutes: 31 }).statistics().trails).toBe(2);
  });

  it("count by default only where nobody logs in, and a failed attempt is nobody", () => {
    const withUser = (status) =>
      study([], { requests: [...requests, click("ann", "a", "b", { status })] });
    expect([401, 200].map((status) => withUser(status).statistics().transitions)).toEqual([4, 1]);
  });

  it("follow one another where the log has no referers", () => {
    const visit = (minutes, path, more = {}) => ({
      ...at("x", minutes, "a", path),
      referer: "none",
      isRefererUnknown: true,
      ...more,
    });
    const site = study([], {
      requests: [
        visit(0, "a"),
        visit(1, "b", { status: 404 }),
        visit(1, "b", { target: "other" }),
        visit(2, "c"),
        visit(3, "d", { visitor: "y" }),
        visit(40, "e"),
      ],
    });
    expect(site.statistics().transitions).toBe(1);
    expect([0, 1].map(site.pathOfState)).toEqual(["a", "c"]);
  });

  it("leave out the assets that an earlier release stored as a log's pages", () => {
    const named = (name) => ({ type: "NAMED", name });
    const pairs = [
      ["/a", "/style.css"],
      ["/style.css", "/a"],
      ["Java", "Node.js"],
    ];
    const stored = pairs.map(([from, to]) =>
      click("ann", "a", "b", { referer: named(from), target: named(to) }),
    );
    expect(study([], { requests: stored }).statistics().transitions).toBe(1);
  });
});

describe("a row with a count", () => {
  const anyRows = fc.array(
    fc.tuple(fc.nat(2), fc.nat(3), fc.nat(3), fc.integer({ min: 1, max: 60 })),
    { minLength: 8 },
  );

  it("gives what that many rows give", () => {
    const outcome = (requests) => {
      const site = study([], { requests: [...walks("s0 s0", "s0 s1"), ...requests] });
      const predictions = ["page", "!page"].map(site.predict);
      const visitors = trails.visitorsOf(site.select(), site.folksonomy.users, "");
      const options = { concentration: 30, heldOutShare: 0.5, seed: 1 };
      return [
        site.trails.funnel.requests,
        site.statistics().selfTransitions,
        ...site.curves(["page", "uniform"], [0, 30]).flatMap(({ logEvidence }) => logEvidence),
        ...trails
          .visitorInfluence(site.select(), visitors, predictions, 30)
          .map((one) => one.leadWithout),
        trails.fitMixture(site.select(), visitors, predictions, options).heldOutLogEvidence,
      ];
    };
    const property = fc.property(anyRows, (rows) => {
      const request = ([user, from, to]) => click(`u${user}`, `s${from}`, `s${to}`);
      const counted = outcome(rows.map((row) => ({ ...request(row), count: row[3] })));
      const repeated = outcome(rows.flatMap((row) => Array(row[3]).fill(request(row))));
      expect(counted).toEqual(repeated.map((value) => expect.closeTo(value, 7)));
    });
    fc.assert(property, { numRuns: 20 });
  });

  it("has the slope of its single transitions", () => {
    for (const x of [1, 7.5, 1e6]) {
      const added = Array.from({ length: 500 }, (_, step) => 1 / (x + step)).reduce(
        (a, b) => a + b,
      );
      expect(logRisingSlope(x, 500)).toBeCloseTo(added, 12);
    }
  });

  it("has no step and no order", () => {
    const site = study([], { requests: [{ referer: key("a"), target: key("b"), count: 5 }] });
    expect(() => site.predict("if(step<2, page, uniform)")).toThrow("have no steps");
    expect(() => trails.chainOrders(site.select(), 1)).toThrow("needs whole trails");
  });
});

describe("groups", () => {
  const attributes = {
    age: new Map([
      ["u0", "30"],
      ["u1", "41"],
    ]),
    team: new Map([
      ["u0", "Red"],
      ["u2", "blue"],
    ]),
  };
  const site = study([], { requests: walks("a b b c a", "a a b c", "c b a a a"), attributes });
  const evidence = (hypothesis, filter = {}) =>
    site.curves([hypothesis], [7], filter)[0].logEvidence[0];

  it.each([
    ["step<=2", { step: { max: 2 } }],
    ["step < 2", { step: { max: 1 } }],
    ["step>2", { step: { min: 3 } }],
    ["step!=2", { not: { step: { min: 2, max: 2 } } }],
    ["age>30", { visitors: ["u1"] }],
    ["age=30", { visitors: ["u0"] }],
    ["team=red", { visitors: ["u0"] }],
    ['team != "red"', { visitors: ["u2"] }],
  ])("by %s have the sum of their evidences", (condition, filter) => {
    const sum = evidence("page", filter) + evidence("!page", { not: filter });
    expect(evidence(`if(${condition}, page, !page)`)).toBeCloseTo(sum, 10);
  });

  it("nest, and may be empty", () => {
    const steps = (min, max) => ({ step: { min, max } });
    const sum =
      evidence("page", steps(1, 1)) +
      evidence("uniform", steps(2, 3)) +
      evidence("!page", steps(4));
    expect(evidence("if(step<4, if(step=1, page, uniform), !page)")).toBeCloseTo(sum, 10);
    expect(evidence("if(overall, page, uniform)")).toBeCloseTo(evidence("page"), 10);
  });

  it("can be set against a hypothesis with none, by source and by visitor", () => {
    const hypotheses = ["if(step<=2, !page, page)", "uniform"];
    const predictions = hypotheses.map(site.predict);
    const lead = (filter = {}) => evidence(hypotheses[0], filter) - evidence(hypotheses[1], filter);
    const names = new trails.PageNames(site.folksonomy, site.trails.states.pages);
    const sources = trails.sourceContributions(site.select(), predictions, 7, names);
    expect(sources.reduce((sum, one) => sum + one.logBayesFactor, 0)).toBeCloseTo(lead(), 10);
    const visitors = trails.visitorsOf(site.select(), site.folksonomy.users, "");
    for (const { visitor, leadWithout } of trails.visitorInfluence(
      site.select(),
      visitors,
      predictions,
      7,
    )) {
      const others = { not: { visitors: [site.folksonomy.users.nameOf(visitor)] } };
      expect(leadWithout).toBeCloseTo(Math.sign(lead()) * lead(others), 10);
    }
  });

  it.each([
    ["page*if(step<2, page, uniform)", "can only stand outermost"],
    ["if(step<2, page, uniform) + page", "can only stand outermost"],
    ["if(step<2, page)", "for the transitions that do not"],
    ["if(insde, page, uniform)", 'Did you mean "inside"?'],
    ["if(team=green, page, uniform)", 'No transition meets the condition "team=green"'],
    ["page^0", "A power must be a number above 0"],
    ["same(topic)", 'needs the attribute "topic"'],
    ["near", 'Expected "(" and a number'],
  ])("%s is refused", (hypothesis, message) => {
    expect(() => site.predict(hypothesis)).toThrow(message);
  });
});

describe("the order of the chain", () => {
  it("has the evidences of the PathTools tutorial", () => {
    const site = study([], { requests: walks("b b b y y b y b b b b") });
    const [none, first, second] = trails.chainOrders(site.select(), 2);
    expect(first.logEvidence).toBeCloseTo(-13.4304361395, 9);
    expect(second.logEvidence).toBeCloseTo(-14.3059048769, 9);
    // Eight b, three y and the end.
    const likelihood = 8 * Math.log(8 / 12) + 3 * Math.log(3 / 12) + Math.log(1 / 12);
    expect(none.aic).toBeCloseTo(2 * 2 - 2 * likelihood, 10);
  });
});

describe("the headline", () => {
  const headline = (uniform, page) =>
    trails.headlineOf(
      Object.entries({ uniform, page }).map(([hypothesis, logEvidence]) => ({
        hypothesis,
        logEvidence,
      })),
      [0, 10, 100, 1000],
    );

  it("names the highest point of any curve, and where another leads", () => {
    expect(headline([-50, -49, -48, -47], [-50, -20, -60, -90]).text).toBe(
      "page has the most evidence, at K = 10. Its log Bayes factor over uniform is 29.0: very strong. " +
        "The curves cross, and the lead goes to uniform at K = 100 and 1000.",
    );
  });

  it("names no winner if every belief costs evidence", () => {
    expect(headline([-50, -51, -52, -53], [-50, -60, -70, -80]).text).toMatch(
      /^No hypothesis gains/,
    );
  });
});
