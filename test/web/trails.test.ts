import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import {
  button,
  choose,
  downloadFrom,
  expectAccessible,
  holdBack,
  openView,
  panel,
  select,
  tabTo,
  useWorkbench,
} from "../support/workbench.ts";

const PAGES = ["bees", "hives", "roses", "tulips"];
const visit = (visitor, from, to) =>
  `192.0.2.${visitor} - - [01/Mar/2024:10:0${from}:00 +0000] "GET /${PAGES[to]} HTTP/1.1" 200 9 ` +
  `"https://garden.example/${PAGES[from]}" "Mozilla/5.0 (X11; Linux x86_64; rv:120.0) Gecko/20100101 Firefox/120.0"`;

/** A site with no posts, whose ten anonymous visitors each move twice within one topic. */
const GARDEN = [
  {
    name: "access.log",
    text: Array.from({ length: 10 }, (_, visitor) => {
      const first = 2 * (visitor % 2);
      return `${visit(visitor, first, first + 1)}\n${visit(visitor, first + 1, first)}\n`;
    }).join(""),
  },
  {
    name: "pages.csv",
    text: "page,title,topic\n/bees,On bees,insects\n/hives,On hives,insects\n/roses,On roses,flowers\n/tulips,On tulips,flowers\n",
  },
  { name: "menu.csv", text: "source,target\n/bees,/roses\n/roses,/bees\n/bees,/nowhere\n" },
];

describe.runIf(hasBrowser)("the Trails view", () => {
  const workbench = useWorkbench();
  const open = (dataset, ...hypotheses) => {
    const listed = hypotheses.map((text) => `&hypothesis=${encodeURIComponent(text)}`);
    return workbench.open(`/?view=trails&dataset=${dataset}${listed.join("")}`);
  };
  const answerOf = (page) => panel(page, "Answer").innerText();
  const analyses = (page) => panel(page, "Analyses");
  const openTab = (page, name) => page.getByRole("tab", { name }).click();
  const listedIn = (page) => panel(page, "Hypotheses").locator(".picked code").allInnerTexts();
  const editorOf = (page) => page.getByRole("combobox", { name: "Your own hypothesis" });

  beforeAll(() =>
    workbench.server.query(
      `mutation ($files: [Upload!]!) {
        importFiles(dataset: "garden", files: $files, options: { site: "garden.example", routes: ["/*"] }) { __typename }
        createDataset(name: "empty") { name }
      }`,
      { files: GARDEN },
    ),
  );

  test("keeps a mistyped hypothesis to be mended, and its charts, also after following a link", async () => {
    const page = await open("demo", "uniform", "page");
    const editor = editorOf(page);
    const chart = page.getByAltText("Evidence on demo (simulated), Overall");
    await chart.waitFor();
    await editor.fill("flok*!page");
    await editor.press("Enter");
    expect(await page.getByRole("alert").innerText()).toContain('Did you mean "folk"?');
    expect(await editor.inputValue()).toBe("flok*!page");
    expect(await chart.isVisible()).toBe(true);

    await editor.fill("folk*!page");
    await editor.press("Enter");
    await eventually(() => listedIn(page)).toEqual(["uniform", "page", "folk*!page"]);
    await editor.fill("0.5*user + 0.5");
    await openTab(page, "Deciding pages");
    await analyses(page).getByRole("link").first().click();
    await page.getByRole("heading", { name: "Browse", level: 1 }).waitFor();
    await openView(page, "Trails");
    await eventually(() => listedIn(page)).toEqual(["uniform", "page", "folk*!page"]);
    expect(await editor.inputValue()).toBe("0.5*user + 0.5");
  });

  test("leaves out a bad hypothesis in a shared address with the reason, and compares the others", async () => {
    const page = await open("demo", "flok", "user", "links", "uniform");
    await eventually(() => answerOf(page)).toContain("User consistent is the best explanation.");
    expect(
      await panel(page, "Hypotheses")
        .getByText(/^Left out/)
        .allInnerTexts(),
    ).toEqual([
      expect.stringContaining('Did you mean "folk"?'),
      expect.stringContaining("needs a link graph"),
    ]);
    await button(page, "Edit flok").click();
    expect(await editorOf(page).inputValue()).toBe("flok");
  });

  test("downloads the new numbers at once after a change, with data set, subset, K and the mark simulated", async () => {
    const page = await open("demo", "uniform", "user");
    await choose(page, "Concentration K", "100");
    const release = await holdBack(page, "Evidence");
    await choose(page, "Subset", "Inside navigation");
    expect(await page.getByRole("caption").innerText()).toContain("Overall");
    const csv = await downloadFrom(button(analyses(page), "CSV"), release);

    const { dataset } = await workbench.server.query(`{ dataset(name: "demo") {
      compareHypotheses(hypotheses: ["user"], subset: INSIDE, concentrations: [100]) { curves { logEvidence } } } }`);
    const [expected] = dataset.compareHypotheses.curves[0].logEvidence;
    const [header, best] = String(csv).split("\n");
    expect(csv.fileName).toBe("demo-simulated-ranking-inside-navigation-k100.csv");
    expect(header).toMatch(/,Data set,Subset,K$/);
    expect(best).toMatch(
      new RegExp(
        `^1,User consistent,user,${expected},.*,demo \\(simulated\\),Inside navigation,100$`,
      ),
    );
    expect(String(await downloadFrom(button(analyses(page), "SVG")))).toContain(
      "Evidence on demo (simulated), Inside navigation",
    );
  });

  test("sums up the subsets, narrows by a visitor's attribute, and adds groups and a fitted mixture", async () => {
    const page = await open("demo", "folk", "user*tfidf");
    await openTab(page, "Across subsets");
    await analyses(page)
      .getByText(/is best in (all|\d+ of) 12 subsets/)
      .waitFor();
    const women = await page
      .getByRole("row", { name: /^Female users/ })
      .getByRole("cell")
      .nth(1)
      .innerText();
    await expectAccessible(page);

    await openTab(page, "Stability");
    await analyses(page)
      .getByText(/is first in \d+ of 200 resamples/)
      .waitFor();
    await openTab(page, "Mixture");
    // The demo's visitors are simulated from 0.6*user*tfidf + 0.4*folk.
    await analyses(page)
      .getByText(/User consistent and semantic \((5\d|6\d)\s%\)/)
      .waitFor();
    await button(page, "Add it to the hypotheses").click();
    await eventually(() => answerOf(page)).toMatch(/\*user\*tfidf is the best explanation/);

    await button(page, "Groups…").click();
    await choose(page, "Group", "Inside navigation");
    await choose(page, "In the group, visitors follow", "User consistent");
    await button(page.getByRole("dialog"), "Add").click();
    await eventually(() => listedIn(page)).toContain("if(inside, user, uniform)");
    await page.getByRole("table", { name: /^The best mixture/ }).waitFor();

    await openTab(page, "Order");
    await button(page, "Narrow the subset").click();
    await choose(page, "Visitor's attribute", "gender");
    await page.getByLabel("Value", { exact: true }).fill("female");
    await button(page, "Narrow").click();
    await eventually(() => answerOf(page)).toContain(`gender is female\n\nTransitions\n${women}\n`);
    await page
      .getByAltText("Order of the chain on demo (simulated), Overall, gender is female")
      .waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("studies a site with no posts: omissions, attributes, titles, anonymous visitors and matrices", async () => {
    const page = await open("garden");
    await button(page, "Why 7 of the paper's nine are left out").click();
    await page.getByText('"folk" needs pages that list posts').first().waitFor();
    await button(page, "Choose…").click();
    await page.getByRole("checkbox", { name: "Same topic" }).check();
    await page.keyboard.press("Escape");
    await eventually(() => answerOf(page)).toContain("Same topic is the best explanation.");
    await openTab(page, "Deciding pages");
    await analyses(page).getByRole("link", { name: "On roses" }).waitFor();

    await button(page, "Matrices…").click();
    expect(await panel(page, "menu").innerText()).toMatch(/3 cells\. Left out: 1 .*\/nowhere/);
    await button(page, "Delete…").click();
    await button(page, "Delete for good").click();
    await panel(page, "menu").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await page.getByText(/^Left out\. Unknown hypothesis "menu"/).waitFor();

    await page.getByLabel("Count anonymous visitors").uncheck();
    await page.getByText("0 of 20 requests are transitions").waitFor();
    await page.getByRole("link", { name: "Count anonymous visitors too" }).click();
    await button(page, "Thresholds and values of K").click();
    await page.getByLabel("Longest pause").fill("0.5");
    await page.getByLabel("Values of K", { exact: true }).fill("0 7");
    await button(page, "Apply").click();
    await eventually(() => answerOf(page)).toMatch(
      /highest at K = 7\.[^]*Visitors\n10\nTrails\n20/,
    );
  });

  test("can be used by keyboard alone", async () => {
    const page = await open("demo", "uniform", "page");
    const press = async (locator, ...keys) => {
      await tabTo(locator);
      for (const key of keys) await page.keyboard.press(key);
    };
    await press(select(page, "Subset"), "Enter", "ArrowDown", "Enter");
    await tabTo(editorOf(page));
    await page.keyboard.type("user*sem");
    await page.getByRole("option", { name: "user*tfidf" }).waitFor();
    await press(editorOf(page), "ArrowDown", "Enter", "Enter");
    await eventually(() => listedIn(page)).toEqual(["uniform", "page", "user*tfidf"]);
    await press(button(page, "Remove Page consistent"), "Enter");
    await eventually(() => answerOf(page)).toMatch(/against Uniform[^]*Inside navigation/);
    await expectAccessible(page);
    await press(page.getByRole("tab", { name: "Evidence" }), "End");
    await analyses(page)
      .getByText(/^6,000 of .* requests are transitions/)
      .waitFor();
  });

  test("says that a data set with no requests has no trails", async () => {
    const page = await open("empty");
    expect(await page.locator(".empty").innerText()).toContain("empty has no requests");
  });
});
