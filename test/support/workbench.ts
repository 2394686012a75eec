import { readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { IMPORT_FILES } from "../../src/api/importing/operation.ts";
import { launchBrowser, openPage } from "./browser.ts";
import { createDatabase } from "./database.ts";
import { OWNER_TOKEN, startServer } from "./processes.ts";

/** A server, by default with the demo, and a browser, for one suite. */
export function useWorkbench(settings = {}, serveOptions = ["--demo"]) {
  let browser;
  const workbench = {
    server: undefined,
    databaseUrl: undefined,
    /** Opens an address with a token. The test fails on a console error, unless expected, or an outside request. */
    async open(address, { expectedError = /^$/, token = OWNER_TOKEN, ...options } = {}) {
      const { page, problems } = await openPage(browser, workbench.server.origin, options);
      onTestFinished(async () => {
        await page.context().close();
        expect(problems.filter((problem) => !expectedError.test(problem))).toEqual([]);
      });
      await page.goto(token ? `${address}#token=${token}` : address);
      return page;
    },
    /** Makes a data set from a file's text, without the browser. */
    import: (dataset, name, text, options = {}) =>
      workbench.server.query(IMPORT_FILES, { dataset, files: [{ name, text }], options }),
  };
  beforeAll(async () => {
    workbench.databaseUrl = await createDatabase();
    const env = { DATABASE_URL: workbench.databaseUrl, ...settings };
    [browser, workbench.server] = await Promise.all([
      launchBrowser(),
      startServer(env, serveOptions),
    ]);
  });
  afterAll(() => Promise.all([browser?.close(), workbench.server?.stop()]));
  return workbench;
}

export const panel = (page, name) => page.getByRole("region", { name, exact: true });
export const button = (within, name) => within.getByRole("button", { name, exact: true }).first();

export const openView = (page, name) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

/** A select's name is its value and then its label. */
export const select = (within, label) =>
  within.getByRole("button", { name: new RegExp(` ${label}$`) }).first();

export async function choose(within, label, option) {
  const opener = select(within, label);
  await opener.click();
  await opener.page().getByRole("option", { name: option, exact: true }).click();
}

/** Presses Tab until the element has the focus, and fails if the keyboard cannot reach it. */
export async function tabTo(locator) {
  const element = await locator.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    if (await element.evaluate((node) => node === document.activeElement)) return;
    await locator.page().keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${locator}.`);
}

/** Holds back the page's requests for one operation, until the function that it gives is called. */
export async function holdBack(page, operationName) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/graphql", async (route) => {
    if (route.request().postDataJSON().operationName === operationName) await released;
    await route.fallback();
  });
  return release;
}

/** Clicks something that downloads a file, and gives the file's bytes with its `fileName`. */
export async function downloadFrom(locator, afterClick = () => {}) {
  const [download] = await Promise.all([
    locator.page().waitForEvent("download"),
    locator.click().then(afterClick),
  ]);
  const fileName = download.suggestedFilename();
  return Object.assign(readFileSync(await download.path()), { fileName });
}

/** In dark on a phone and in light on a laptop: no serious finding, and nothing scrolls sideways. */
export async function expectAccessible(page) {
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["dark", 375],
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
    const tooWide = await page.evaluate(() =>
      [...document.querySelectorAll("html, .scrolling")]
        .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
        .map(({ ariaLabel, tagName }) => ariaLabel ?? tagName),
    );
    expect(tooWide, `at ${width} pixels`).toEqual([]);
  }
}
