import { describe, expect, test } from "vitest";
import { browserPath } from "../support/browser.ts";
import { eventually } from "../support/eventually.ts";
import {
  button,
  downloadFrom,
  expectAccessible,
  panel,
  useWorkbench,
} from "../support/workbench.ts";

const POSTS = `user,resource,tag,time
ann,r1,rock,2015-01-10
ann,r2,rock,2015-02-10
bob,r1,rock,2015-01-20
bob,r1,no-tag,2015-01-20
bob,r2,jazz,2015-04-20
`;
const file = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

describe.runIf(browserPath)("in a browser", () => {
  const workbench = useWorkbench();
  const datasets = async () =>
    (await workbench.server.query("{ datasets { name } }")).datasets.map(({ name }) => name);

  test("a file is previewed, imported, charted, exported, derived from and deleted", async () => {
    const page = await workbench.open("/?view=import");
    await page.getByLabel("Drop in posts").setInputFiles(file("music.csv", POSTS));
    await page.getByText("This is a preview").waitFor();
    expect(await page.getByRole("table", { name: "The first posts" }).innerText()).toContain(
      "ann\tr1\trock",
    );
    expect(await datasets()).toEqual(["demo"]);
    await button(page, "Import").click();
    await page.getByText("Stored 4 new posts, 4 new tag assignments").waitFor();

    await page.goto("/?dataset=music");
    await page.getByAltText("music: activity over time").waitFor();
    expect(String(await downloadFrom(button(panel(page, "Activity"), "SVG")))).toContain(
      "Posts a month",
    );
    expect(
      (await downloadFrom(button(panel(page, "Distributions"), "PNG"))).toString("latin1", 1, 4),
    ).toBe("PNG");
    await button(page, "Make a link").click();
    expect(
      String(await downloadFrom(page.getByRole("link", { name: /^music.*\.csv$/ }))),
    ).toContain("bob,r2,jazz");
    await expectAccessible(page);

    await page.getByLabel("New name").fill("january");
    await page.getByLabel("Before").fill("2015-02-01");
    await button(page, "Derive").click();
    await page.getByText("january has 2 posts").waitFor();
    await page.getByLabel("Type its name").fill("music");
    await button(page, "Delete for good").click();
    await eventually(datasets).toEqual(["demo", "january"]);
  });

  test("a file that cannot be read says why, and the option that it names settles it", async () => {
    const page = await workbench.open("/?view=import");
    await page
      .getByLabel("Drop in posts")
      .setInputFiles(file("days.csv", "user,resource,tag,time\nann,r,t,03/04/2020\n"));
    expect(await page.getByRole("alert").innerText()).toContain("--date-order");
    await page.getByText("Options, for what").click();
    await page.getByLabel("--date-order").selectOption("DMY");
    await button(page, "Preview again").click();
    expect(await page.getByRole("table", { name: "The first posts" }).innerText()).toContain(
      "2020-04-03",
    );
  });

  test("a space can separate tags, and the preview shows where each ends", async () => {
    const page = await workbench.open("/?view=import");
    const preview = page.getByRole("table", { name: "The first posts" });
    await page
      .getByLabel("Drop in posts")
      .setInputFiles(file("words.csv", "user,resource,tag\nann,r,sea birds\n"));
    expect(await preview.innerText()).toContain('"sea birds"');
    await page.getByText("Options, for what").click();
    await page.getByLabel("--tag-separator").fill(" ");
    await button(page, "Preview again").click();
    await preview.getByText("sea, birds").waitFor();
  });

  test("searching by keyboard leads to a tag's posts, and to why another page is similar", async () => {
    const page = await workbench.open("/?view=browse&dataset=demo");
    await page.getByText("Simulated", { exact: true }).waitFor();
    await page.getByRole("searchbox").fill("cook");
    await page.keyboard.press("Enter");
    await panel(page, 'Most posted matches for "cook"')
      .getByRole("link", { name: "cooking", exact: true })
      .press("Enter");
    await panel(page, "Tag cloud").getByRole("link", { name: "baking", exact: true }).waitFor();
    const posts = () => panel(page, "Posts").locator("tbody").innerText();
    const newest = await posts();
    await button(page, "Older").click();
    await eventually(posts).not.toBe(newest);
    await button(page, "Newer").click();
    await eventually(posts).toBe(newest);

    await page.getByRole("button", { name: /^Why/ }).first().click();
    await page.reload();
    expect(
      String(await downloadFrom(button(panel(page, "Tags that make them similar"), "CSV"))),
    ).toMatch(/^Tag,Part,Data set\r?\n\w/);
    await expectAccessible(page);
  });

  test("recommendations stand side by side, follow β, explain themselves and reflect a saved post", async () => {
    const page = await workbench.open("/?view=recommend&dataset=demo");
    await page.getByLabel("User", { exact: true }).fill("sim-user-1");
    await page.getByLabel("Resource", { exact: true }).fill("cooking-3");
    await button(page, "Recommend").click();
    const tags = (algorithm) => panel(page, algorithm).locator("summary");
    await tags("THREE_LT_MPR")
      .filter({ hasText: /^cooking$/ })
      .click();
    await panel(page, "THREE_LT_MPR")
      .locator("details[open]")
      .getByText("from imitating those who tagged")
      .waitFor();
    await expectAccessible(page);

    await page.getByLabel("MP_U", { exact: true }).check();
    await page.getByLabel("β").fill("1");
    await tags("MP_U").first().waitFor();
    await eventually(() => tags("MP_UR").allInnerTexts()).toEqual(
      await tags("MP_U").allInnerTexts(),
    );

    await page.getByLabel("Tags to add").fill("Brand-New");
    await button(page, "Save").click();
    await eventually(() => tags("BLL_C").allInnerTexts()).toContain("brand-new");
  });

  test("a title alone gets tags", async () => {
    const page = await workbench.open("/?view=recommend&dataset=demo");
    await page.getByLabel("Title, for a resource").fill("Notes on baking");
    await page.keyboard.press("Enter");
    await eventually(() => panel(page, "CONTENT").locator("summary").allInnerTexts()).toContain(
      "baking",
    );
  });
});
