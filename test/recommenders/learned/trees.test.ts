import { expect, test } from "vitest";
import { Random } from "../../../src/basics/random.ts";
import { setAside } from "../../../src/recommenders/learned/set-aside.ts";
import { calibrate, probabilityOf } from "../../../src/recommenders/learned/trees/calibration.ts";
import { contributions, scoreItems } from "../../../src/recommenders/learned/trees/forest.ts";
import { RankingLoss } from "../../../src/recommenders/learned/trees/loss.ts";
import { sampleRows } from "../../../src/recommenders/learned/trees/sample-rows.ts";
import { trainForest } from "../../../src/recommenders/learned/trees/train-forest.ts";

const SIZE = 10;

/** No guess, then a switch for the whole list, a value and noise. The switch says which end wins. */
function example(random) {
  const isHighBest = random.next() < 0.5;
  const column = (valueOf) => Array.from({ length: SIZE }, (_, item) => valueOf(item));
  const values = random.shuffle(column((item) => item));
  return {
    size: SIZE,
    values: Float32Array.from(
      [column(() => -2), column(() => +isHighBest), values, column(() => random.next())].flat(),
    ),
    isRelevant: Uint8Array.from(values, (value) => +(value === (isHighBest ? SIZE - 1 : 0))),
    relevantCount: 1,
  };
}

const examples = (count, random) => Array.from({ length: count }, () => example(random));
const forest = trainForest(examples(1000, new Random(1)), 300, new Random(2));
const unseen = examples(50, new Random(3));

test("trees learn an order that depends on two features at once", () => {
  for (const list of unseen) {
    const scores = scoreItems(forest, list);
    expect(list.isRelevant[scores.indexOf(Math.max(...scores))]).toBe(1);
  }
});

test("a constant feature gains nothing, and noise little", () => {
  const [guess, toggle, value, noise] = forest.gains;
  expect(guess).toBe(0);
  expect(noise).toBeLessThan(0.05 * (toggle + value));
});

test("contributions add up to the score, starting from the first guess", () => {
  scoreItems(forest, unseen[0]).forEach((score, item) => {
    const credits = contributions(forest, unseen[0], item);
    expect(credits[0]).toBe(-2);
    expect(credits.reduce((sum, credit) => sum + credit)).toBeCloseTo(score, 5);
  });
});

test("probabilities match how often items are relevant, though short answers weigh more", () => {
  // Half of the lists have one relevant item in ten and half have seven, and no feature tells which.
  const lists = Array.from({ length: 1000 }, (_, index) => {
    const relevantCount = index % 2 ? 1 : 7;
    const isRelevant = new Uint8Array(SIZE).fill(1, 0, relevantCount);
    const noise = new Random(index);
    const values = Float32Array.from({ length: 2 * SIZE }, (_, at) =>
      at < SIZE ? -1.3 : noise.next(),
    );
    return { size: SIZE, values, isRelevant, relevantCount };
  });
  const unsure = trainForest(lists, 300, new Random(1));
  const scores = lists.flatMap((list) => [...scoreItems(unsure, list)]);
  const meanOf = (chance) => scores.reduce((sum, score) => sum + chance(score), 0) / scores.length;
  expect(meanOf((score) => 1 / (1 + Math.exp(-score)))).toBeLessThan(0.3);
  const calibration = calibrate(unsure, lists);
  expect(meanOf((score) => probabilityOf(calibration, score))).toBeCloseTo(0.4, 2);
});

const NO_TREES = { features: [], thresholds: [], outputs: [], gains: [] };

test.each([
  { slope: 0.6, intercept: 0.5 },
  { slope: 1.5, intercept: -1 },
])("calibration finds the slope $slope and the intercept $intercept of the answers", (truth) => {
  const random = new Random(1);
  const lists = Array.from({ length: 3000 }, () => {
    const values = Float32Array.from({ length: SIZE }, () => 8 * random.next() - 5);
    const isRelevant = Uint8Array.from(values, (at) => +(random.next() < probabilityOf(truth, at)));
    return { size: SIZE, values, isRelevant };
  });
  const { slope, intercept } = calibrate(NO_TREES, lists);
  expect(slope).toBeCloseTo(truth.slope, 1);
  expect(intercept).toBeCloseTo(truth.intercept, 1);
});

test("calibration stays finite when the scores separate the answers perfectly", () => {
  const list = { size: 2, values: Float32Array.of(9, -9), isRelevant: Uint8Array.of(1, 0) };
  const calibration = calibrate(NO_TREES, Array(500).fill(list));
  expect(probabilityOf(calibration, 9)).toBeGreaterThan(0.99);
  expect(probabilityOf(calibration, 9)).toBeLessThan(1);
});

test("a tenth of the examples is set aside, by users where there are many", () => {
  const ofUsers = (users) => Array.from({ length: 2000 }, (_, index) => ({ user: index % users }));
  const { training, calibration } = setAside(ofUsers(400));
  expect([training.length, calibration.length]).toEqual([1800, 200]);
  const trained = new Set(training.map(({ user }) => user));
  expect(calibration.filter(({ user }) => trained.has(user))).toEqual([]);
  expect(setAside(ofUsers(1)).calibration).toHaveLength(200);
  expect(setAside(ofUsers(1).slice(0, 300)).training).toHaveLength(300);
});

test("the seed decides the forest", () => {
  const train = (seed) => trainForest(examples(100, new Random(1)), 300, new Random(seed));
  expect(train(5)).toEqual(train(5));
  expect(train(5)).not.toEqual(train(6));
});

test("a list's gradients are divided by its ideal DCG", () => {
  const list = (relevantCount) => ({ size: 2, isRelevant: Uint8Array.of(1, 0), relevantCount });
  const evenOdds = new Float32Array(4).fill(1);
  const { pull, curvature } = new RankingLoss([list(1), list(2)], 4).gradientsAt(evenOdds);
  const second = 1 / (1 + 1 / Math.log2(3));
  expect(pull).toEqual(Float32Array.of(0.5, -0.5, second / 2, -second / 2));
  expect(curvature).toEqual(Float32Array.of(0.25, 0.25, second / 4, second / 4));
});

test("a sample keeps every large gradient, and its sum estimates that of all rows", () => {
  const pull = Float32Array.from({ length: 10_000 }, (_, row) => (row % 100 === 0 ? 1 : -0.005));
  const sample = sampleRows({ pull, curvature: pull.map(Math.abs) }, new Random(1));
  expect(sample.rows.length).toBeLessThan(1000);
  expect(sample.rows.filter((row) => row % 100 === 0)).toHaveLength(100);
  expect(sample.pull.reduce((sum, value) => sum + value)).toBeCloseTo(100 - 49.5, 0);
});
