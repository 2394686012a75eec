import gammaln from "@stdlib/math-base-special-gammaln";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { GibbsSampler } from "../../src/recommenders/topics/gibbs-sampler.ts";
import { learnTopics } from "../../src/recommenders/topics/learn-topics.ts";
import { arrangeTokens } from "../../src/recommenders/topics/tokens.ts";
import {
  currentMixture,
  foldIn,
  trainedMixture,
} from "../../src/recommenders/topics/topic-mixture.ts";
import { DEFAULT_TOPIC_SETTINGS } from "../../src/recommenders/topics/topic-model.ts";
import { anyPosts } from "../support/arbitraries.ts";
import { communities } from "../support/communities.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const leadingTopic = ({ topics, shares }) => topics[shares.indexOf(Math.max(...shares))];

describe("the Gibbs sampler", () => {
  /** The collapsed joint probability, up to a constant (Griffiths and Steyvers 2004, eq. 2 and 3). */
  function probability(topicOf, documents, tags, tagPrior) {
    let log = 0;
    for (let topic = 0; topic < 3; topic++) {
      const count = (keys, key) => keys.filter((k, i) => k === key && topicOf[i] === topic).length;
      for (const key of new Set(documents)) log += gammaln(count(documents, key) + 0.4);
      for (const key of new Set(tags)) log += gammaln(count(tags, key) + tagPrior);
      log -= gammaln(count(topicOf, topic) + tagPrior * new Set(tags).size);
    }
    return Math.exp(log);
  }

  test.each([
    ["tag", 0.15, [0, 0, 1, 1, 2], [0, 1, 0, 0, 1]],
    ["tag", 2, [0, 0, 1, 1, 2], [0, 1, 0, 0, 1]],
    ["document", 0.15, [0, 1, 0, 0, 1], [0, 0, 1, 1, 2]],
  ])(
    "visits each state as often as the exact posterior says, by %s with β = %f",
    (_, tagPrior, documents, tags) => {
      const side = (keys) => ({ keys: Int32Array.from(keys), keyCount: 3 });
      const settings = { topics: 3, topicPrior: 0.4, tagPrior };
      const tokens = arrangeTokens(side(documents), side(tags), settings);
      const sampler = new GibbsSampler(tokens, 3, tagPrior * new Set(tags).size, 1);
      const sweeps = 300_000;
      const visits = new Float64Array(3 ** 5);
      for (let sweep = 0; sweep < sweeps; sweep++) {
        sampler.sweep();
        visits[
          tokens.positions.reduce((state, at, i) => state + sampler.topicOf[i] * 3 ** at, 0)
        ]++;
      }

      const exact = visits.map((_, state) => {
        const topicOf = tags.map((_, at) => Math.floor(state / 3 ** at) % 3);
        return probability(topicOf, documents, tags, tagPrior);
      });
      const distance = sum(exact.map((p, s) => Math.abs(p / sum(exact) - visits[s] / sweeps))) / 2;
      expect(distance).toBeLessThan(0.015);
    },
  );
});

describe("a topic model", () => {
  const settings = { ...DEFAULT_TOPIC_SETTINGS, topics: 3, tagPrior: 0.1 };
  const folksonomy = communities();
  const model = learnTopics(folksonomy, "resource", settings);
  const topicOf = (name) => leadingTopic(trainedMixture(model, folksonomy.resources.idOf(name)));
  const tags = (...names) => names.map((name) => folksonomy.tags.idOf(name));

  test("gives each planted theme a topic of its own", () => {
    const themes = ["cooking", "music", "code"];
    expect(new Set(themes.map((theme) => topicOf(`${theme}-0`))).size).toBe(3);
    for (const theme of themes) expect(topicOf(`${theme}-7`)).toBe(topicOf(`${theme}-0`));
  });

  test("accounts for every assignment, by document, by tag and by topic", () => {
    fc.assert(
      fc.property(anyPosts, fc.constantFrom("user", "resource"), (posts, kind) => {
        const some = buildFolksonomy(posts);
        const learnt = learnTopics(some, kind, { ...settings, topics: 5, sweeps: 7 });
        expect(sum(learnt.topicSizes)).toBeCloseTo(some.posts.tags.values.length, 6);
        learnt.documentLengths.forEach((_, id) => {
          expect(sum(trainedMixture(learnt, id).shares)).toBeCloseTo(1, 5);
        });
        const { offsets, weights } = learnt.tagTopics;
        some.tagCounts.forEach((count, tag) => {
          expect(sum(weights.subarray(offsets[tag], offsets[tag + 1]))).toBeCloseTo(count, 4);
        });
      }),
    );
  });

  test("folds a new document in by the shares of its tags", () => {
    const { topics, shares } = foldIn(model, tags("jazz", "jazz", "piano", "soup"));
    expect(shares[topics.indexOf(topicOf("music-0"))]).toBeCloseTo(0.75, 2);
    expect(shares[topics.indexOf(topicOf("cooking-0"))]).toBeCloseTo(0.25, 2);
  });

  test("knows nothing of a document whose tags are all new", () => {
    expect(foldIn(model, [-1, 999]).topics).toHaveLength(0);
  });

  test("follows a resource that is new, or tagged again, since training", () => {
    const later = communities(
      { user: "a", resource: "new", tags: ["rust", "unseen"] },
      { user: "a", resource: "music-0", tags: ["rust"] },
    );
    const mixtureOf = (name) => currentMixture(model, later, later.resources.idOf(name));
    expect(leadingTopic(mixtureOf("new"))).toBe(topicOf("code-0"));
    expect(leadingTopic(mixtureOf("music-0"))).toBe(topicOf("music-0"));
    expect(mixtureOf("music-0").topics).toContain(topicOf("code-0"));
  });
});
