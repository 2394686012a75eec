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

/** Each of 12 users always gives one tag of their own, so the user's tags are right and the popular ones mostly wrong. */
const HABITS = [
  "user,resource,tag,time",
  ...Array.from(
    { length: 48 },
    (_, post) => `u${post % 12},r${post},t${post % 12},${1e9 + 1000 * post}`,
  ),
].join("\n");

describe.runIf(hasBrowser)("the Experiments view", () => {
  const workbench = useWorkbench();
  const open = (dataset, rest = "") =>
    workbench.open(`/?view=experiments&dataset=${dataset}&${rest}`);
  const runsOf = async (name) =>
    (await workbench.server.query(`{ dataset(name: "${name}") { runs { id manifest } } }`)).dataset
      .runs;
  const store = async (dataset, recommenders, protocol = "{}") =>
    (
      await workbench.server.query(
        `mutation { runEvaluation(dataset: "${dataset}", recommenders: ${recommenders}, protocol: ${protocol}) { run { id } } }`,
      )
    ).runEvaluation.run.id;
  const answerOf = (page, name = "Results") => panel(page, name).locator(".answer").innerText();

  beforeAll(async () => {
    const files = {
      habits: { name: "posts.csv", text: HABITS },
      late: { name: "posts.csv", text: HABITS },
      stored: { name: "posts.csv", text: HABITS },
      clicks: { name: "clicks.csv", text: "source,target,count\nBee,Honey,3\n" },
    };
    for (const [dataset, file] of Object.entries(files)) {
      await workbench.server.query(
        "mutation ($dataset: String!, $file: Upload!) { importFiles(dataset: $dataset, files: [$file]) { __typename } }",
        { dataset, file },
      );
    }
  });

  test("runs once on a double click, says who won, and downloads the measure that was chosen last", async () => {
    const page = await open("habits", "algorithm=MP&algorithm=MP_U");
    await page.getByText("This tests 12 posts of habits and trains on 36").waitFor();
    await button(page, "Run").dblclick();
    expect(await answerOf(page)).toBe(
      "MP_u has the highest F1@5: 0.333. The lead over MP is significant.",
    );
    expect((await workbench.server.query("{ jobs { id } }")).jobs).toHaveLength(1);
    const [{ id }] = await runsOf("habits");

    const release = await holdBack(page, "Accuracy");
    await choose(page, "Rank by", "R");
    const csv = await downloadFrom(button(panel(page, "Results"), "CSV"), release);
    expect(csv.fileName).toBe(`habits-accuracy-run${id}.csv`);
    expect(String(csv)).toMatch(/^Recommender,R@5,.*,Data set,Run\nMP_u,1,.*,habits,\d+\n/);
  });

  test("shows a run's progress and Cancel again after leaving it, and after a reload", async () => {
    const endless = encodeURIComponent("PITF:factors=1024,epochs=1000");
    const page = await open("demo", `algorithm=${endless}`);
    await button(page, "Run").click();
    await page.getByRole("progressbar").waitFor();
    await openView(page, "Import");
    await page.getByRole("link", { name: "Experiment on demo is under way" }).click();
    await page.getByRole("progressbar").waitFor();
    await page.reload();
    await button(page, "Cancel").click();
    await page.getByText("Cancelled. Nothing was stored.").waitFor();
    expect(await runsOf("demo")).toEqual([]);
  });

  test("tells the truth about a run that was cancelled too late", async () => {
    const page = await open("late", "algorithm=MP_U");
    const release = await holdBack(page, "Job");
    await button(page, "Run").click();
    await eventually(() => runsOf("late")).toHaveLength(1);
    await button(page, "Cancel").click();
    release();
    await page
      .getByText("It finished before it could be cancelled, and its result is stored.")
      .waitFor();
    expect(await answerOf(page)).toBe("MP_u reaches F1@5: 0.333.");
    expect(await page.getByText("Nothing was stored").count()).toBe(0);
  });

  test("sends every setting of its form, and sets the runs on several data sets side by side", async () => {
    const page = await open("demo");
    await page.getByRole("button", { name: /^The paper's study/ }).click();
    await page.getByText("leave last out, users with at least 20 posts").waitFor();
    expect(await page.getByRole("button", { name: /^Remove / }).count()).toBe(15);

    await page.goto("/?view=experiments&dataset=demo&algorithm=BLL_C&algorithm=PITF:epochs=1");
    await page.getByRole("button", { name: /^PITF/ }).click();
    await page.getByLabel("Factors").fill("2");
    await choose(page, "Split", "Each user's latest share");
    await page.getByLabel("% tested").fill("7");
    await button(page, "Users, p-core and ties").click();
    await page.getByLabel("Least posts of a tested user").fill("3");
    await page.getByLabel("% of users kept").fill("90");
    await page.getByLabel("Seed of the sample").fill("4");
    await page.getByLabel("Seed of the order").fill("5");
    await button(page, "Seeds").click();
    await page.getByLabel("Number of seeds").fill("2");
    await button(page, "More data sets").click();
    await page.getByRole("checkbox", { name: "habits" }).check();
    await button(page, "Tuning").click();
    await page.getByLabel("β: values").fill("0,2 0,8");
    await page.getByText("The values of β must be numbers").waitFor();
    await page.getByLabel("β: values").fill("0.2 0.8");
    await button(page, "Run").click();

    const latex = await downloadFrom(button(panel(page, "Side by side"), "LaTeX"));
    expect(latex.fileName).toBe("demo-simulated-habits-side-by-side-f1-5.tex");
    expect(String(latex)).toMatch(
      /demo \(simulated\), run \d+ & habits, run[^]*PITF \(factors = 2, epochs = 1\)[^]*\\pm/,
    );
    const [{ manifest }] = await runsOf("demo");
    expect(JSON.parse(manifest).settings).toMatchObject({
      protocol: {
        split: "PER_USER_SHARE",
        testShare: 0.07,
        minUserPosts: 3,
        sample: { share: 0.9, seed: 4 },
        tieSeed: 5,
      },
      seeds: 2,
      search: { grid: [{ setting: "beta", values: [0.2, 0.8] }] },
    });
    expect(String(await downloadFrom(button(panel(page, "Results"), "SVG")))).toContain(
      "on demo (simulated), run",
    );
    await expectAccessible(page);

    // The form that a run fills in makes the same run again.
    await page.getByRole("button", { name: /^Quick comparison/ }).click();
    await page.getByRole("tab", { name: "Record" }).click();
    await button(page, "Copy its settings to the form").click();
    await page.getByText("were copied to the form").waitFor();
    await button(page, "Run").click();
    await eventually(async () => (await runsOf("demo")).map((run) => run.manifest)).toEqual([
      manifest,
      manifest,
    ]);
  });

  test("tests stored runs against each other, unless their test posts differ, and repeats and deletes one", async () => {
    const cut = await store("stored", "[{ algorithm: MP }]", "{ split: TIME_CUT, testShare: 0.5 }");
    const popular = await store("stored", "[{ algorithm: MP }]");
    const own = await store("stored", "[{ algorithm: MP_U }]");
    const page = await open("stored");
    expect(await answerOf(page)).toBe("MP_u reaches F1@5: 0.333.");
    const tick = (id) => page.getByRole("checkbox", { name: `Run ${id} ` }).check();

    await tick(popular);
    await eventually(() => answerOf(page)).toContain(
      `The lead over MP (run ${popular}) is significant.`,
    );
    await page.getByRole("tab", { name: "Differences" }).click();
    await page
      .getByRole("row", {
        name: new RegExp(`MP \\(run ${popular}\\) MP_u \\(run ${own}\\) -0.1944`),
      })
      .waitFor();
    await tick(cut);
    await panel(page, "Side by side").getByText("do not all share their test posts").waitFor();

    await page.getByRole("link", { name: `Open run ${own} alone` }).click();
    await eventually(() => answerOf(page)).toBe("MP_u reaches F1@5: 0.333.");
    await page.getByRole("tab", { name: "Beyond accuracy" }).click();
    await button(page, `Repeat run ${own}`).click();
    await page.getByText("gave exactly the same lists").waitFor();
    await page.getByRole("table", { name: /^Coverage, novelty and diversity/ }).waitFor();

    await page.getByRole("tab", { name: "Record" }).click();
    await button(page, "Delete…").click();
    await button(page, "Delete for good").click();
    await eventually(() => answerOf(page)).toBe("MP reaches F1@5: 0.139.");
    expect((await runsOf("stored")).map(({ id }) => id)).toEqual([popular, cut]);
  });

  test("can be used by keyboard alone", async () => {
    const page = await open("habits", "algorithm=MP&run=");
    const press = async (locator, ...keys) => {
      await tabTo(locator);
      for (const key of keys) await page.keyboard.press(key);
    };
    await press(button(page, "Choose algorithms…"), "Enter");
    await press(page.getByRole("checkbox", { name: "BLL", exact: true }), "Space");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await press(select(page, "Split"), "Enter", "ArrowDown", "Enter");
    await page.getByText("time cut before the latest 20 % of posts").waitFor();
    await press(button(page, "Run"), "Enter");
    expect(await answerOf(page)).toMatch(/^BLL has the highest F1@5/);
    await press(
      page.getByRole("tab", { name: "Accuracy", exact: true }),
      "ArrowRight",
      "ArrowRight",
    );
    await page
      .getByRole("table", { name: /^Accuracy by history length on habits: time cut/ })
      .waitFor();
    await expectAccessible(page);
  });

  test("says that a data set with no posts has nothing to predict", async () => {
    const page = await open("clicks");
    await page.getByText("clicks has no posts").waitFor();
    expect(await page.getByRole("button", { name: "Run" }).count()).toBe(0);
  });
});
