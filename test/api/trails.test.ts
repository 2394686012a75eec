import { beforeAll, describe, expect, it } from "vitest";
import { useFolkscope } from "../support/folkscope.ts";
import { writeSite } from "../trails/site.ts";

const TOKENS = { READ: "r".repeat(16), RESEARCH: "s".repeat(16) };
const folkscope = useFolkscope({
  FOLKSCOPE_READ_TOKENS: TOKENS.READ,
  FOLKSCOPE_RESEARCH_TOKENS: TOKENS.RESEARCH,
});

async function ask(fields, { name = "site", token = TOKENS.RESEARCH } = {}) {
  const headers = { authorization: `Bearer ${token}` };
  const document = `{ dataset(name: "${name}") { ${fields} } }`;
  return (await folkscope.query(document, {}, { headers })).dataset;
}

beforeAll(() => writeSite(folkscope, "site"));

describe("a page", () => {
  it("is found under any of its paths, and prints its own", async () => {
    const found = await ask(`
      a: page(path: "/url/r1/?start=20") { path type resource { key } user { name } }
      b: page(path: "/user/ann/CSS") { path type tag { name } user { name } }
      c: page(path: "/user/nobody") { path }
      d: page(path: "/about") { path }`);
    expect(found).toEqual({
      a: { path: "/bibtex/r1", type: "RESOURCE", resource: { key: "r1" }, user: null },
      b: { path: "/user/ann/css", type: "USER_TAG", tag: { name: "css" }, user: { name: "ann" } },
      c: null,
      d: null,
    });
  });

  it("has a tag cloud without the tags used once, unless those are asked for", async () => {
    const cloud = "{ tag { name } count }";
    const { bob, cat } = await ask(`
      bob: page(path: "/user/bob") { tagCloud(first: 2) ${cloud} }
      cat: page(path: "/user/cat") { tagCloud ${cloud} all: tagCloud(minTagUses: 1) ${cloud} }`);
    expect(bob.tagCloud.map(({ tag, count }) => [tag.name, count])).toEqual([
      ["art", 2],
      ["css", 1],
    ]);
    expect(cat).toEqual({ tagCloud: [], all: [{ tag: { name: "once" }, count: 1 }] });
  });

  it("is most similar to the states with the same distinctive tags", async () => {
    // All five states have web and css, which leaves art as the only tag with any weight.
    const { page } = await ask(`page(path: "/user/bob") {
      ann: similarity(to: "/user/ann") art: similarity(to: "/tag/art")
      similarPages { page { path } similarity }
    }`);
    expect(page).toEqual({
      ann: 0,
      art: 1,
      similarPages: ["/tag/css", "/bibtex/r1"].map((path) => ({ page: { path }, similarity: 1 })),
    });
    await expect(ask(`page(path: "/user/bob") { similarity(to: "/tags/art") }`)).rejects.toThrow(
      '"/tags/art" is no page of this data set',
    );
  });

  it("is compared with all user, tag and resource pages where there are no requests", async () => {
    const posts = [
      ["a", "r", ["x", "y"]],
      ["b", "s", ["x"]],
      ["c", "t", ["y"]],
    ];
    await folkscope.write(
      "posts",
      posts.map(([user, resource, tags]) => ({ user, resource, tags })),
    );
    const { page } = await ask(
      `page(path: "/user/b") { similarPages(first: 2) { page { path } similarity } }`,
      { name: "posts" },
    );
    // The clouds are (1, 1) and (1, 2), and both tags have the same idf.
    const { page: both } = await ask(
      `page(path: "/user/a") { sharedTags(with: "/tag/y") { tag { name } contribution } }`,
      { name: "posts" },
    );
    expect(both.sharedTags).toEqual([
      { tag: { name: "y" }, contribution: expect.closeTo(2 / Math.sqrt(10), 10) },
      { tag: { name: "x" }, contribution: expect.closeTo(1 / Math.sqrt(10), 10) },
    ]);
    expect(page.similarPages).toEqual([
      { page: { path: "/url/s" }, similarity: 1 },
      { page: { path: "/tag/x" }, similarity: expect.closeTo(2 / Math.sqrt(5), 10) },
    ]);
  });

  it("is reached from its user, tag or resource", async () => {
    const found = await ask(`user(name: "ann") { page { path } } tag(name: "css") { page { path } }
      paper: resource(key: "r1") { page { path } } link: resource(key: "r2") { page { path } }`);
    const paths = Object.values(found).map(({ page }) => page.path);
    expect(paths).toEqual(["/user/ann", "/tag/css", "/bibtex/r1", "/url/r2"]);
  });

  it("knows its most common next and previous pages", async () => {
    const { page } = await ask(`page(path: "/user/ann") {
      nextPages { page { path } count share } previousPages { page { path } count share }
    }`);
    expect(page).toEqual({
      nextPages: [
        { page: { path: "/user/ann/css" }, count: 3, share: 0.75 },
        { page: { path: "/user/ann" }, count: 1, share: 0.25 },
      ],
      previousPages: [{ page: { path: "/user/ann" }, count: 1, share: 1 }],
    });
  });

  it("does not tell a read token of someone who only browsed", async () => {
    const fields = `page(path: "/user/eve") { path }`;
    expect((await ask(fields)).page).toEqual({ path: "/user/eve" });
    expect((await ask(fields, { token: TOKENS.READ })).page).toBeNull();
  });
});

describe("the trails", () => {
  it("show what each filter removed from the stored requests", async () => {
    const { trails, open } = await ask(`
      trails { requests states funnel { filter removed remaining } }
      open: trails(settings: { includeAnonymous: true }) { states statistics { transitions } }`);
    expect(trails).toMatchObject({ requests: 17, states: 5 });
    expect(trails.funnel.map(({ remaining }) => remaining)).toEqual([
      16, 15, 14, 13, 12, 11, 10, 9, 8, 7,
    ]);
    expect(open).toEqual({ states: 7, statistics: { transitions: 8 } });
  });

  it("list their transition counts page by page, the most travelled first", async () => {
    const listed = [];
    for (let after = null, hasMore = true; hasMore;) {
      const { trails } =
        await ask(`trails { transitionCounts(first: 2, after: ${JSON.stringify(after)}) {
        totalCount nodes { source { path } target { path } count } pageInfo { hasNextPage endCursor }
      } }`);
      const { totalCount, nodes, pageInfo } = trails.transitionCounts;
      expect(totalCount).toBe(5);
      listed.push(
        ...nodes.map(({ source, target, count }) => `${source.path} ${target.path} ${count}`),
      );
      [after, hasMore] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
    expect(listed).toEqual([
      "/user/ann /user/ann/css 3",
      "/user/ann /user/ann 1",
      "/user/ann/css /tag/css 1",
      "/tag/css /bibtex/r1 1",
      "/bibtex/r1 /user/bob 1",
    ]);
  });

  it("count transitions by their ends, subset and time", async () => {
    const { trails } = await ask(`trails {
      some: transitionCounts(target: "/user/ann/css", subset: OUTSIDE, where: { from: "1970-01-01T00:00:30Z" }) { nodes { count } }
      none: transitionCounts(source: "/tag/web") { totalCount }
    }`);
    expect(trails).toEqual({ some: { nodes: [{ count: 1 }] }, none: { totalCount: 0 } });
  });

  it("give each user their measures and classes", async () => {
    const fields = "{ tagResourceRatio tagEntropy usageDays classes }";
    const users = await ask(`bob: user(name: "bob") ${fields} eve: user(name: "eve") ${fields}`);
    expect(users).toEqual({
      bob: {
        tagResourceRatio: 1.5,
        tagEntropy: 1.5,
        usageDays: expect.closeTo(182, 3),
        classes: ["SHORT_TERM", "DESCRIBERS", "GENERALISTS"],
      },
      eve: { tagResourceRatio: null, tagEntropy: null, usageDays: null, classes: [] },
    });
  });

  it("follow a write by another process", async () => {
    await writeSite(folkscope, "growing");
    const fields = `tag(name: "web") { relatedByNavigation { tag { name } count } }`;
    expect((await ask(fields, { name: "growing" })).tag.relatedByNavigation).toEqual([]);
    const [referer, target] = ["art", "web"].map((tag) => ({ type: "TAG", tag }));
    await folkscope.write("growing", [{ kind: "request", user: "new", time: 1, referer, target }]);
    expect((await ask(fields, { name: "growing" })).tag.relatedByNavigation).toEqual([
      { tag: { name: "art" }, count: 1 },
    ]);
  });
});

describe("a comparison", () => {
  const compare = async (args, fields) =>
    (await ask(`compareHypotheses(${args}) { ${fields} }`)).compareHypotheses;

  it("has by default those of the paper's nine that say anything, and K up to 100 · m", async () => {
    const result = await compare("subset: null", "concentrations curves { hypothesis } omissions");
    expect(result.concentrations).toEqual([0, 1, 10, 100, 1000]);
    expect(result.curves).toHaveLength(8);
    expect(result.omissions).toEqual([
      expect.stringContaining('"user*tfidf" is 0 for every target'),
    ]);
  });

  it("ranks, and splits its Bayes factor by source", async () => {
    // The one transition has α = 1 + 10/2 under `user`, and α = 1 + 10/5 under `uniform`.
    const result = await compare(
      `hypotheses: ["uniform", "user"], concentrations: [0, 10], where: { visitors: ["dan"] }`,
      `rankings { concentration hypotheses { rank hypothesis } }
      bayesFactors(of: "user", against: "uniform") { logBayesFactor label }
      contributions { of against sources { page { path } logBayesFactor } }`,
    );
    const logBayesFactor = expect.closeTo(Math.log(2), 10);
    const label = "not worth more than a bare mention";
    expect(
      result.rankings.map(({ hypotheses }) => hypotheses.map(Object.values).join(" ")),
    ).toEqual(["1,uniform 1,user", "1,user 2,uniform"]);
    expect(result.bayesFactors).toEqual([
      { logBayesFactor: 0, label },
      { logBayesFactor, label },
    ]);
    expect(result.contributions).toEqual({
      of: "user",
      against: "uniform",
      sources: [{ page: { path: "/user/ann" }, logBayesFactor }],
    });
  });

  it("gives its fitted mixture as an expression that can be compared in turn", async () => {
    const { mixture, stability } = await compare(
      `hypotheses: ["2*user", "page + folk"]`,
      `mixture { expression fitted { visitors } heldOut { visitors } }
      stability { visitors influentialVisitors { user { name } } }`,
    );
    expect(mixture).toMatchObject({ fitted: { visitors: 1 }, heldOut: { visitors: 2 } });
    const again = await compare(`hypotheses: ["${mixture.expression}"]`, "curves { hypothesis }");
    expect(again.curves).toEqual([{ hypothesis: mixture.expression }]);
    expect(stability.influentialVisitors.map(({ user }) => user.name).sort()).toEqual([
      "ann",
      "bob",
      "dan",
    ]);
  });

  it.each([
    [`hypotheses: ["usr"]`, "states", "BAD_USER_INPUT", 'Did you mean "user"?'],
    [`hypotheses: []`, "states", "BAD_USER_INPUT", "Give 1 to 50 hypotheses"],
    [`hypotheses: ["links"]`, "states", "INSUFFICIENT_DATA", "needs a link graph"],
    [`subset: SPECIALISTS`, "states", "INSUFFICIENT_DATA", "has no transitions"],
    [`concentrations: [-1]`, "states", "BAD_USER_INPUT", "not -1"],
    [`where: { or: [${"{} ".repeat(60)}] }`, "states", "LIMIT_EXCEEDED", "at most 50 parts"],
    [`concentrations: [0]`, "mixture { expression }", "BAD_USER_INPUT", "all hypotheses are equal"],
    [`hypotheses: ["user"]`, "stability { visitors }", "BAD_USER_INPUT", "two hypotheses"],
    [`subset: OVERALL`, "stability(resamples: 0) { visitors }", "BAD_USER_INPUT", "not 0"],
  ])("refuses %s { %s }", async (args, fields, code, message) => {
    await expect(compare(args, fields)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });
});
