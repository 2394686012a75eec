import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FairShares } from "../../src/basics/fair-shares.ts";

/** Work that goes on until it is ended. */
function workOn(shares) {
  const running = [];
  const ask = (share, signal = undefined) =>
    shares.run(share, signal, () => new Promise((end) => running.push({ share, end })));
  const end = async (index) => {
    running.splice(index, 1)[0].end();
    await setImmediate();
  };
  return { running, ask, end, clients: () => running.map(({ share }) => share.client).join("") };
}

test("greedy clients get half, then half of the rest, and an operation gets no more than its limit", () => {
  const { ask, clients } = workOn(new FairShares(12, 3));
  const operation = { client: "a" };
  for (let asked = 0; asked < 20; asked++) void ask(operation);
  expect(clients()).toBe("aaa");
  for (const client of "abcd") for (let asked = 0; asked < 20; asked++) void ask({ client });
  expect(clients()).toBe("aaaaaabbbccd");
});

test("a freed place goes to the client that holds the fewest, and not to one that has left", async () => {
  const { ask, end, clients } = workOn(new FairShares(2, 1));
  const leaving = new AbortController();
  for (const client of "aab") void ask({ client });
  const left = ask({ client: "c" }, leaving.signal).catch((reason) => reason);
  void ask({ client: "d" });
  leaving.abort("gone");
  await end(1);
  expect([await left, clients()]).toEqual(["gone", "ad"]);
});

test("in any order of asking and ending, the places are never overfilled and all work is done", async () => {
  const steps = fc.array(fc.oneof(fc.nat(5), fc.constant("end")), { maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 6 }), steps, async (places, steps) => {
      const shares = new FairShares(places, 2);
      const { running, ask, end } = workOn(shares);
      const operations = Array.from("aaabbc", (client) => ({ client }));
      const asked = [];
      for (const step of steps) {
        if (step !== "end") asked.push(ask(operations[step]));
        else if (running.length > 0) await end(0);
        expect(running.length).toBeLessThanOrEqual(places);
      }
      while (running.length > 0) await end(0);
      expect(shares.waitingCount).toBe(0);
      await Promise.all(asked);
    }),
  );
});
