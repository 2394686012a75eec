import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { isPresent } from "./is-present.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** FOLKSCOPE_TEST_BROWSER, or a Chromium on PATH. Without one, its tests are reported as skipped. */
const browserPath =
  process.env.FOLKSCOPE_TEST_BROWSER ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const hasBrowser = isPresent(browserPath, "Chromium");

export const launchBrowser = () =>
  chromium.launch({ executablePath: browserPath, args: ["--disable-quic"] });

/** A page in a new profile, and a list that gathers its console errors and outside requests. */
export async function openPage(browser, origin, options = {}) {
  const page = await (await browser.newContext({ baseURL: origin, ...options })).newPage();
  const problems = [];
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    const url = request.url();
    if (/^https?:/.test(url) && !url.startsWith(`${origin}/`))
      problems.push(`outside request: ${url}`);
  });
  return { page, problems };
}
