import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser, openPage } from "./browser.ts";
import { createDatabase } from "./database.ts";
import { OWNER_TOKEN, startServer } from "./processes.ts";

/** A server with the demo, and a browser, for one suite. */
export function useWorkbench(settings = {}) {
  let browser;
  const workbench = {
    server: undefined,
    /** Opens an address with a token. The test fails on a console error, unless expected, or an outside request. */
    async open(address, { expectedError = /^$/, token = OWNER_TOKEN, ...options } = {}) {
      const { page, problems } = await openPage(browser, workbench.server.origin, options);
      onTestFinished(async () => {
        await page.context().close();
        expect(problems.filter((problem) => !expectedError.test(problem))).toEqual([]);
      });
      if (token) await page.goto(`/#token=${token}`);
      await page.goto(address);
      return page;
    },
  };
  beforeAll(async () => {
    const env = { DATABASE_URL: await createDatabase(), ...settings };
    [browser, workbench.server] = await Promise.all([
      launchBrowser(),
      startServer(env, ["--demo"]),
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), workbench.server?.stop()]));
  return workbench;
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: true }).first();

/** Clicks something that downloads a file, and gives the file's bytes. */
export async function downloadFrom(locator) {
  const [download] = await Promise.all([locator.page().waitForEvent("download"), locator.click()]);
  return readFileSync(await download.path());
}

/** In light and in dark at a tablet's width: no serious finding, and nothing sticks out sideways. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["dark", 768],
    ["light", 1280],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
}
