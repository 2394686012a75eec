import { expect, test, vi } from "vitest";
import { Cache } from "../../src/compute/memory/cache.ts";

function caller() {
  const controller = new AbortController();
  return {
    signal: controller.signal,
    progress: vi.fn<() => void>(),
    leave: () => controller.abort(new Error("left")),
  };
}

function slowWork() {
  const work = { runs: 0 };
  work.compute = (everyone) =>
    new Promise((finish) => Object.assign(work, { everyone, finish, runs: work.runs + 1 }));
  return work;
}

test("callers of one key share one computation, its progress and its result", async () => {
  const [cache, work, ann, bob] = [new Cache(1e6), slowWork(), caller(), caller()];
  const results = [ann, bob].map((one) => cache.remember("key", one, work.compute));
  work.everyone.progress("Training", 0.5);
  work.finish({ answer: 42 });
  expect(await Promise.all(results)).toEqual([{ answer: 42 }, { answer: 42 }]);
  expect(await cache.remember("key", caller(), work.compute)).toEqual({ answer: 42 });
  expect(work.runs).toBe(1);
  expect(bob.progress).toHaveBeenCalledWith("Training", 0.5);
});

test("a computation is cancelled only when its last caller leaves", async () => {
  const [cache, work, ann, bob] = [new Cache(1e6), slowWork(), caller(), caller()];
  const [forAnn, forBob] = [ann, bob].map((one) => cache.remember("key", one, work.compute));
  ann.leave();
  await expect(forAnn).rejects.toThrow("left");
  expect(work.everyone.signal.aborted).toBe(false);
  bob.leave();
  await expect(forBob).rejects.toThrow("left");
  expect(work.everyone.signal.aborted).toBe(true);
});

test("a failure is not remembered", async () => {
  const cache = new Cache(1e6);
  await expect(
    cache.remember("key", caller(), () => Promise.reject(new Error("no"))),
  ).rejects.toThrow("no");
  expect(await cache.remember("key", caller(), async () => ["yes"])).toEqual(["yes"]);
});

test("the least recently used value goes when the budget is spent", () => {
  const cache = new Cache(2500);
  for (const key of ["a", "b", "c"]) cache.set(key, { column: new Uint8Array(1000) });
  expect(["a", "b", "c"].map((key) => cache.get(key) !== undefined)).toEqual([false, true, true]);
});
