import { describe, expect, test } from "vitest";
import { Random } from "../../src/basics/random.ts";
import { buildFolksonomy } from "../../src/folksonomy/build-folksonomy.ts";
import { FactorKernel } from "../../src/recommenders/factors/factor-kernel.ts";
import { FM, PITF } from "../../src/recommenders/factors/factorization.ts";
import { Recommender } from "../../src/recommenders/recommender.ts";
import { resolveSettings } from "../../src/recommenders/settings.ts";
import { LDA } from "../../src/recommenders/topics/lda.ts";
import { trainModels } from "../../src/recommenders/training.ts";
import { communities, THEMES } from "../support/communities.ts";

/** Asks by name, on `folksonomy`, with models that were trained on `trainedOn`. */
function asker(algorithm, folksonomy, { trainedOn = folksonomy, ...given } = {}) {
  const settings = resolveSettings(algorithm, given);
  const models = trainModels(algorithm, trainedOn, settings);
  const recommender = new Recommender(algorithm, folksonomy, settings, models);
  const { users, resources, tags } = folksonomy;
  return (user, resource, options = { first: 3 }) =>
    recommender
      .recommend({ user: users.idOf(user), resource: resources.idOf(resource), time: 1e9 }, options)
      .map((entry) => ({ ...entry, tag: tags.nameOf(entry.tag) }));
}

const tagsIn = (list) => new Set(list.map(({ tag }) => tag));

describe.each([LDA, PITF, FM])("$name", (algorithm) => {
  const ask = asker(algorithm, communities());

  test("ranks a community's tags first, given its user, its resource or both", () => {
    const music = new Set(THEMES.music);
    expect(tagsIn(ask("music-user-0", "music-11"))).toEqual(music);
    expect(tagsIn(ask("music-user-0", "unknown"))).toEqual(music);
    expect(tagsIn(ask("unknown", "music-11"))).toEqual(music);
  });

  test("recommends nothing when it knows neither", () => {
    expect(ask("unknown", "unknown")).toEqual([]);
  });

  test("folds in a user and a resource that are newer than the model", () => {
    const later = communities(
      { user: "newcomer", resource: "fresh-1", tags: ["rust", "linker", "unseen"] },
      { user: "other", resource: "fresh-2", tags: ["jazz", "blues"] },
    );
    const askLater = asker(algorithm, later, { trainedOn: communities() });
    expect([...tagsIn(askLater("newcomer", "unknown"))]).toEqual(
      expect.arrayContaining(["rust", "linker"]),
    );
    expect([...tagsIn(askLater("unknown", "fresh-2"))]).toEqual(
      expect.arrayContaining(["jazz", "blues"]),
    );
  });

  test("raises a tag that a known user has taken up since training", () => {
    const later = communities({ user: "music-user-0", resource: "fresh", tags: ["soup"] });
    const scoreOfSoup = (asking) =>
      asking("music-user-0", "unknown", { first: 9 }).find(({ tag }) => tag === "soup")?.score ?? 0;
    const askLater = asker(algorithm, later, { trainedOn: communities() });
    expect(scoreOfSoup(askLater)).toBeGreaterThan(scoreOfSoup(ask));
  });

  test("credits a score to the user and the resource", () => {
    const [{ parts }] = ask("code-user-1", "code-3", { explain: true });
    expect(parts.map(({ source }) => source).slice(0, 2)).toEqual(["USER", "RESOURCE"]);
  });
});

describe.each([PITF, FM])("the factors of $name", (algorithm) => {
  test("stay finite at the highest learning rate, with a post of 2,000 tags", () => {
    const tags = Array.from({ length: 2000 }, (_, index) => `tag-${index}`);
    const folksonomy = communities({ user: "code-user-1", resource: "code-3", tags });
    const ask = asker(algorithm, folksonomy, { learningRate: 1, regularization: 0, epochs: 200 });
    const scores = ask("code-user-1", "code-3").map(({ score }) => score);
    expect(scores.filter(Number.isFinite)).toHaveLength(3);
  });

  test("find each user's own tag where all posts have one tag", () => {
    const random = new Random(1);
    const users = Array.from({ length: 20 }, (_, user) => `user-${user}`);
    const posts = Array.from({ length: 6000 }, () => {
      const [user, resource] = [users[random.below(users.length)], `r${random.below(2000)}`];
      return { user, resource, tags: [random.next() < 0.2 ? user : `t${random.below(1000)}`] };
    });
    const ask = asker(algorithm, buildFolksonomy(posts));
    expect(users.map((user) => ask(user, "unknown")[0].tag)).toEqual(users);
  });

  test("are refused at once if they cannot fit in memory", () => {
    const rows = { user: 1, resource: 2e6, tag: 1 };
    expect(() => new FactorKernel(algorithm.name, { factors: 1024 }, rows)).toThrow(
      /with 1024 factors needs 8.2 GB.*holds 4 GB. Lower the setting "factors"/,
    );
  });
});

test("a step that would be too long is cut to a length of 0.4", () => {
  const rows = { user: 1, resource: 1, tag: 5 };
  const kernel = new FactorKernel("PITF", { factors: 1, regularization: 0 }, rows);
  kernel.user[0] = 1;
  kernel.candidates.set([0, 1, 2, 3, 4]);
  kernel.learnPost(0, 0, { given: 1, count: 5 }, 1, true);
  // All scores are equal, so the right tag is pulled by 4 · ½ and each wrong one by −½.
  const length = Math.hypot(2, 0.5, 0.5, 0.5, 0.5);
  expect(kernel.tag[0]).toBeCloseTo((0.4 * 2) / length, 6);
  expect(kernel.tag[kernel.tagWidth]).toBeCloseTo((0.4 * -0.5) / length, 6);
});

// The larger number puts the tags past 2 GB, where a signed address is negative.
test.each([1, 1e8])(
  "a step of PITF is the gradient of ln σ(s⁺ − s⁻), with %d resources",
  (resource) => {
    const rows = { user: 1, resource, tag: 2 };
    const kernel = new FactorKernel("PITF", { factors: 1, regularization: 0 }, rows);
    const [right, wrong, ofResource] = [0, kernel.tagWidth, kernel.width];
    [kernel.user[0], kernel.resource[0]] = [1, 2];
    [kernel.tag[right], kernel.tag[right + ofResource]] = [3, 0.5];
    [kernel.tag[wrong], kernel.tag[wrong + ofResource]] = [1, 1.5];
    expect([...kernel.scoreTags()]).toEqual([4, 4]);

    // Equal scores give σ = ½, so each factor moves by 0.1 · ½ of its partner.
    kernel.candidates.set([0, 1]);
    kernel.learnPost(0, 0, { given: 1, count: 2 }, 0.1, true);
    expect(kernel.user[0]).toBeCloseTo(1 + 0.05 * (3 - 1), 6);
    expect(kernel.resource[0]).toBeCloseTo(2 + 0.05 * (0.5 - 1.5), 6);
    expect(kernel.tag[right]).toBeCloseTo(3 + 0.05 * 1, 6);
    expect(kernel.tag[wrong + ofResource]).toBeCloseTo(1.5 - 0.05 * 2, 6);
  },
);
