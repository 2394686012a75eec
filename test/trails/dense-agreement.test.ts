import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { compileHypothesis } from "../../src/trails/hypotheses/compile-hypothesis.ts";
import { parseHypothesis } from "../../src/trails/hypotheses/parse-hypothesis.ts";
import { PageSimilarity } from "../../src/trails/similar-pages.ts";
import { anyPost } from "../support/arbitraries.ts";
import { denseModel, written } from "./dense.ts";
import { click, key, study } from "./support.ts";

const anyPath = fc.tuple(fc.nat(4), fc.nat(11), fc.nat(7), fc.nat(5)).map(([u, t, r, type]) => {
  const paths = [`/user/u${u}`, `/user/u${u}/t${t}`, `/tag/t${t}`, `/url/r${r}`];
  return [...paths, `/bibtex/r${r}/u${u}`, `named${u}`][type];
});

const anyMatrix = fc.uniqueArray(fc.tuple(anyPath, anyPath, fc.constantFrom(0, 0.5, 1, 7)), {
  selector: ([source, target]) => `${source} ${target}`,
  minLength: 20,
  maxLength: 40,
});

const WORDS = ["the", "The", "soil", "bee_2", "a", "Café", "soil—café", "electroencephalography"];

const anyAttributes = fc.record(
  {
    topic: fc.subarray(["art", "bees", "cars", "dogs"]),
    colour: fc.constantFrom("red", "blue"),
    size: fc.constantFrom(0, 0.25, 3, 40),
    text: fc
      .array(fc.constantFrom(...WORDS), { maxLength: 4 })
      .map((words) => `the ${words.join(" ")}`),
    latitude: fc.constantFrom(-33.9, 48.2, 48.3, 52.5),
    longitude: fc.constantFrom(-179.9, 13.4, 16.4, 179.9),
  },
  { requiredKeys: ["topic", "longitude"] },
);

/** The fixed post and click make every basic hypothesis one that the data supports. */
const anySite = fc
  .record({
    posts: fc.array(fc.tuple(anyPost, fc.array(fc.nat(11), { minLength: 1, maxLength: 2 })), {
      minLength: 8,
      maxLength: 25,
    }),
    clicks: fc.array(fc.tuple(anyPath, anyPath, fc.constantFrom(1, 2, 20)), {
      minLength: 10,
      maxLength: 25,
    }),
    links: anyMatrix,
    geo: anyMatrix,
    pages: fc.uniqueArray(fc.tuple(anyPath, anyAttributes), {
      selector: ([path]) => path,
      minLength: 30,
      maxLength: 50,
    }),
  })
  .map(({ posts, clicks, links, geo, pages }) => {
    const cells = (matrix) =>
      [["/user/a", "/tag/x", 2], ...matrix].map(([source, target, weight]) => {
        return { source: key(source), target: key(target), weight };
      });
    const matrices = { links: cells(links), geo: cells(geo) };
    const requests = [["/user/a", "/tag/x", 1], ["/user/a", "named0", 1], ...clicks].flatMap(
      ([from, to, times]) => Array(times).fill(click("u0", from, to)),
    );
    const fixed = ["p", "q"].map((resource) => ({ user: "a", resource, tags: ["x"] }));
    const drawn = posts.map(([post, tags]) => ({ ...post, tags: tags.map((tag) => `t${tag}`) }));
    const pageAttributes = pages.flatMap(([path, attributes]) =>
      Object.entries(attributes).flatMap(([name, values]) =>
        [values].flat().map((value) => [key(path), name, String(value)]),
      ),
    );
    const site = study([...fixed, ...drawn], { requests, matrices, pageAttributes });
    const states = Array.from({ length: site.space.size }, (_, state) => site.keyOfState(state));
    return { site, states, dense: denseModel(site.folksonomy, states, matrices, pageAttributes) };
  });

const NAMES = denseModel(buildFolksonomy([]), [], { links: [], geo: [] }).names;
const weight = fc.constantFrom(0.1, 0.7, 1, 3);
const treeOfDepth = (depth) => {
  const name = fc.constantFrom(...NAMES);
  if (depth === 0) return name;
  const tree = treeOfDepth(depth - 1);
  const product = fc.tuple(fc.constant("*"), tree, tree);
  const mixture = fc.tuple(fc.constant("+"), weight, tree, weight, tree);
  const power = fc.tuple(fc.constant("^"), tree, fc.constantFrom(0.5, 2, 3));
  return fc.oneof(name, fc.tuple(fc.constant("!"), tree), power, product, product, mixture);
};

describe("compared with a dense, literal computation", () => {
  it("every expression gives the same probability in every cell", () => {
    const trees = fc.array(treeOfDepth(3), { minLength: 8, maxLength: 8 });
    const property = fc.property(anySite, trees, ({ site, dense }, expressions) => {
      for (const tree of expressions) {
        const expression = parseHypothesis(written(tree), ["links", "geo"]);
        const actual = dense.table(compileHypothesis(site.space, expression).probability).flat();
        const errors = dense
          .probabilities(tree)
          .flat()
          .map((phi, at) => Math.abs(phi - actual[at]));
        expect(Math.max(...errors)).toBeLessThan(1e-10);
      }
    });
    fc.assert(property, { numRuns: 150 });
  });

  it("the evidence is the same at every concentration", () => {
    const concentrations = [0, 0.5, 10, 1e4, 1e6];
    const tree = ["+", 0.7, ["*", "folk", "tfidf"], 0.1, ["!", "page"]];
    const property = fc.property(anySite, ({ site, dense }) => {
      const { links, transitions } = site.trails;
      const counts = dense.table(() => 0);
      for (const link of transitions.link) counts[links.source[link]][links.values[link]]++;
      const [{ logEvidence }] = site.curves([written(tree)], concentrations);
      concentrations.forEach((k, at) => {
        expect(logEvidence[at]).toBeCloseTo(
          dense.logEvidence(dense.probabilities(tree), counts, k),
          6,
        );
      });
    });
    fc.assert(property, { numRuns: 25 });
  });

  it("any page, state or not, has the same similarities", () => {
    const property = fc.property(anySite, anyPath, ({ site, states, dense }, path) => {
      const page = site.pageOf(path);
      fc.pre(page !== undefined);
      const similarity = new PageSimilarity(site.folksonomy, site.space.vectors);
      const found = new Map(
        similarity.mostSimilar(page, 100).map((one) => [site.pathOf(one.page), one.similarity]),
      );
      states.forEach((state, at) => {
        const [other, cosine] = [site.pathOfState(at), dense.cosine(key(path), state)];
        expect(similarity.between(page, site.pageOf(other))).toBeCloseTo(cosine, 10);
        expect(found.get(other) ?? 0).toBeCloseTo(other === path ? 0 : cosine, 10);
      });
    });
    fc.assert(property, { numRuns: 40 });
  });
});
