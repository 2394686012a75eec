import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { Pacer } from "../../../src/api/execution/pacer.ts";

it("takes no further step while ten thousand fields wait, and goes on when one of them has its value", async () => {
  const pacer = new Pacer(() => true);
  for (let field = 0; field < 10_000; field++) pacer.noteWaiting();
  let hasRun = false;
  const step = pacer.defer(() => (hasRun = true));
  for (let turn = 0; turn < 5; turn++) await setImmediate();
  expect(hasRun).toBe(false);

  pacer.noteSettled();
  expect(await step).toBe(true);
});
