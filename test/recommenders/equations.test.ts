import fc from "fast-check";
import { expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { answerQuery } from "../../src/recommenders/answer-query.ts";
import { Recommender } from "../../src/recommenders/recommender.ts";
import { algorithmNamed } from "../../src/recommenders/registry.ts";
import { resolveSettings } from "../../src/recommenders/settings.ts";
import { trainedMixture } from "../../src/recommenders/topics/topic-mixture.ts";
import { trainModels } from "../../src/recommenders/training.ts";
import { anyPost } from "../support/arbitraries.ts";
import { namedPosts } from "../support/posts.ts";
import { definitions } from "./definitions.ts";
import { scoresOf, trained } from "./support.ts";

const anyCase = fc.record({
  posts: fc.array(anyPost, { maxLength: 70, size: "max" }),
  requests: fc.array(anyPost, { minLength: 3, maxLength: 3 }),
  settings: fc.record({
    beta: fc.constantFrom(0, 0.3, 0.5, 1),
    decay: fc.constantFrom(0, 0.5, 1.2),
    neighbors: fc.constantFrom(1, 2, 20),
    topics: fc.constantFrom(3, 30),
  }),
});

test.each(Object.keys(definitions([], {}, {})))("%s scores as its equation says", (name) => {
  const algorithm = algorithmNamed(name);
  const digits = algorithm.settings.iterations ? 5 : 10;
  const property = fc.property(anyCase, ({ posts, requests, settings: all }) => {
    const folksonomy = buildFolksonomy(posts);
    const given = Object.entries(all).filter(([setting]) => setting in algorithm.settings);
    const settings = resolveSettings(algorithm, Object.fromEntries(given));
    const models = trainModels(algorithm, folksonomy, settings);
    const recommender = new Recommender(algorithm, folksonomy, settings, models);
    const topicsOf = (resource) => {
      const { topics, shares } = trainedMixture(models.topics, folksonomy.resources.idOf(resource));
      return Object.fromEntries(Array.from(topics, (topic, index) => [topic, shares[index]]));
    };
    for (const request of requests) {
      const wanted = definitions(namedPosts(folksonomy), request, settings, topicsOf)[name]();
      const got = Object.fromEntries(scoresOf(answerQuery(folksonomy, recommender, request)));
      for (const tag of Object.keys({ ...wanted, ...got })) {
        expect(got[tag] ?? 0).toBeCloseTo(Math.max(0, wanted[tag] ?? 0), digits);
      }
    }
  });
  fc.assert(property, { numRuns: 40 });
});

test("BLL_C on a history that can be checked by hand", () => {
  const folksonomy = buildFolksonomy([
    { user: "ann", resource: "r1", tags: ["old"], time: 0 },
    { user: "ann", resource: "r2", tags: ["new"], time: 12 },
    { user: "bob", resource: "r3", tags: ["old", "theirs"], time: 1 },
  ]);
  // Ages of 15 and 3 seconds leave 1/4 and 1/2, which are shares of 1/3 and 2/3.
  const list = trained(
    algorithmNamed("BLL_C"),
    folksonomy,
  )({ user: "ann", resource: "r3", time: 15 });
  expect(scoresOf(list)).toEqual([
    ["old", expect.closeTo(1 / 6 + 1 / 4, 12)],
    ["new", expect.closeTo(1 / 3, 12)],
    ["theirs", 1 / 4],
  ]);
});

test.each(["MP_U", "GIRP", "BLL_AC", "THREE_LT"])(
  "%s gives a long history the same digits once it is kept",
  (name) => {
    const folksonomy = buildFolksonomy(
      Array.from({ length: 1400 }, (_, time) => ({
        user: `u${time % 2}`,
        resource: `r${time % 901}`,
        tags: [`t${time % 7}`, `t${time % 31}`],
        time,
      })),
    );
    const ask = trained(algorithmNamed(name), folksonomy, name === "THREE_LT" ? { topics: 5 } : {});
    const [late, early] = [
      { user: "u0", time: 1400 },
      { user: "u1", time: 1200 },
    ].map((query) => ({ ...query, resource: "r3", explain: true }));
    const first = [ask(late), ask(early)];
    for (const other of [late, { ...early, time: 1400 }, { ...late, time: 1100 }]) {
      ask(other);
      expect([ask(late), ask(early)]).toEqual(first);
    }
  },
);
