import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { MEGABYTE, WorkingMemory } from "../../src/compute/memory/memory-budget.ts";

function begin(memory, megabytes) {
  const controller = new AbortController();
  const work = { hasStarted: false, leave: () => controller.abort(new Error("left")) };
  work.result = memory.reserve(
    { work: "This", bytes: megabytes * MEGABYTE },
    controller.signal,
    () => {
      return new Promise((finish, fail) => Object.assign(work, { hasStarted: true, finish, fail }));
    },
  );
  return work;
}

test("work that does not fit beside other work waits until that ends, even by failing", async () => {
  const memory = new WorkingMemory(10 * MEGABYTE);
  const works = [6, 4, 5].map((megabytes) => begin(memory, megabytes));
  await tick();
  expect(works.map(({ hasStarted }) => hasStarted)).toEqual([true, true, false]);
  works[0].fail(new Error("no"));
  await expect(works[0].result).rejects.toThrow("no");
  await tick();
  expect(works[2].hasStarted).toBe(true);
});

test("a caller can leave while it waits", async () => {
  const memory = new WorkingMemory(10 * MEGABYTE);
  const [, waiting] = [10, 1].map((megabytes) => begin(memory, megabytes));
  waiting.leave();
  await expect(waiting.result).rejects.toThrow("left");
  expect(waiting.hasStarted).toBe(false);
});

test("work above the whole budget is refused at once, with its size", () =>
  expect(begin(new WorkingMemory(10 * MEGABYTE), 10.5).result).rejects.toThrow(
    "This needs about 11 MB, but FOLKSCOPE_WORK_MB is 10.",
  ));

test("kept indexes are dropped when more of them, or a computation, would not fit", () => {
  const dropped = [];
  const memory = new WorkingMemory(10 * MEGABYTE, (bytes) => dropped.push(bytes / MEGABYTE));
  for (const megabytes of [4, 5, 3]) memory.keep({ work: "This", bytes: megabytes * MEGABYTE });
  expect(dropped).toEqual([9]);
  expect(begin(memory, 8).hasStarted).toBe(true);
  expect(dropped).toEqual([9, 3]);
});
