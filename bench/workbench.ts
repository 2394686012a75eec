// Each view's time to its first content in Chromium, on simulated posts and requests of paper size.
import { hasBrowser, launchBrowser, openPage } from "../test/support/browser.ts";
import { OWNER_TOKEN } from "../test/support/processes.ts";
import { timed } from "./support/timing.ts";

const dataset = "simulated-site";
const TABLE = "tbody tr";

/** The address, what counts as content, and what the user waits for last. */
const VIEWS = {
  "Data sets": ["view=datasets", ".figures dd", "img[alt*=spread]"],
  Browse: ["view=browse", ".ranking li", TABLE],
  "Browse, a popular tag": ["view=browse&tag=toread", TABLE, "button[aria-label^=Why]"],
  Recommend: ["view=recommend&algorithm=MP_UR&algorithm=BLL_C", "[role=combobox]", TABLE],
  Experiments: ["view=experiments", ".picked li", "text=This tests"],
  Trails: ["view=trails", ".picked li", TABLE],
};

export default async function benchWorkbench(bench) {
  if (!hasBrowser) return console.log("The workbench's benchmark needs Chromium.");
  await bench.dataset(dataset, async () => {
    const folder = `${bench.folder}/${dataset}`;
    await bench.command(["simulate", folder, "--size", "paper", "--transitions", "327060"]);
    return [folder];
  });
  const browser = await launchBrowser();
  const { result: rows } = await bench
    .withServer(async ({ origin }) => {
      const rows = [];
      for (const [view, [address, first, last]] of Object.entries(VIEWS)) {
        const cold = await visit(browser, origin, address, first, last);
        const warm = await visit(browser, origin, address, first, last);
        rows.push({
          view,
          "first content, s": cold.first,
          "complete, s": cold.last,
          "again: first, s": warm.first,
          "again: complete, s": warm.last,
          "largest answer, kB": cold.largest / 1000,
        });
      }
      return rows;
    })
    .finally(() => browser.close());
  bench.report("The workbench at paper size (simulated), on a new server and then again", rows);
}

async function visit(browser, origin, address, first, last) {
  const { page } = await openPage(browser, origin);
  let largest = 0;
  page.on("response", (response) => {
    if (response.url().endsWith("/graphql"))
      largest = Math.max(largest, Number(response.headers()["content-length"]));
  });
  const shown = (selector) => timed(() => page.locator(selector).first().waitFor());
  const [, content, complete] = await Promise.all([
    page.goto(`/?dataset=${dataset}&${address}#token=${OWNER_TOKEN}`),
    shown(first),
    shown(last),
  ]);
  await page.context().close();
  return { first: content.seconds, last: complete.seconds, largest };
}
