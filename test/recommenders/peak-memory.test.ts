import { expect, test } from "vitest";
import { trainingCost } from "../support/training-cost.ts";

/** For compiled code and the young generation of the heap, which do not grow with the data. */
const FIXED_MEGABYTES = 48;

// The settings make training short, and change nothing of what it holds.
test.runIf(process.platform === "linux").each([
  { algorithm: "PITF", settings: { epochs: 1 }, posts: 0.25 },
  { algorithm: "THREE_L", settings: { sweeps: 2 }, posts: 0.25 },
  { algorithm: "CONTENT", posts: 0.05 },
  { algorithm: "LEARNED", posts: 0.005 },
])("the estimate for training $algorithm is near the peak of a real process", async (training) => {
  const { megabytes, estimatedMegabytes } = await trainingCost(training);
  expect(megabytes).toBeLessThan(1.1 * estimatedMegabytes + FIXED_MEGABYTES);
  expect(estimatedMegabytes).toBeLessThan(3 * megabytes + FIXED_MEGABYTES);
});
