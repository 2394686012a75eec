import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { folderOf, lines } from "../support/files.ts";
import { useFolkscope } from "../support/folkscope.ts";

const folkscope = useFolkscope();
const ask = async (name, fields) =>
  (await folkscope.query(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;

const visit = (host, clock, from, to, agent = "Mozilla/5.0 (X11; Linux x86_64) Firefox/120.0") =>
  `203.0.113.${host} - - [02/Mar/2024:${clock}:00 +0000] "GET ${to} HTTP/1.1" 200 9 "${from && `https://garden.example${from}`}" "${agent}"`;

const folder = folderOf({
  "monday.log": lines(
    visit(1, "09:00", "", "/bees"),
    visit(1, "09:01", "/bees", "/site.css"),
    visit(1, "09:02", "/bees", "/tags/summer"),
    visit(1, "09:03", "/tags/summer", "/hives"),
    visit(2, "09:04", "/bees", "/hives"),
    visit(2, "09:05", "/hives", "/admin/edit"),
    visit(3, "09:06", "/bees", "/soil", "Feedly/1.0 (+http://www.feedly.com/fetcher.html)"),
  ),
  "later.log": lines(visit(1, "15:00", "/hives", "/soil"), visit(1, "15:01", "/soil", "/admin")),
  "pages.csv": lines(
    "page,title,topic,text",
    "/bees,On bees,insects,Bees fill hives with honey",
    "/bees,,summer,",
    "/hives,,insects,Hives hold honey",
    "/soil,,earth,Worms dig",
    "/unvisited,,earth,Worms and honey",
  ),
  "clicks.tsv": lines(
    "other-search\tBee\texternal\t2000000000",
    "other-empty\tBee\texternal\t2000000000",
    "Bee\tHoney\tlink\t40",
    "Honey\tBee\tother\t11",
  ),
});
const file = (name) => join(folder, name);
const SIZE = "trails { states statistics { transitions visitors trails } }";

beforeAll(async () => {
  const routes = ["--route", "/tags/:tag", "--route", "/*", "--exclude", "/admin/*"];
  await folkscope.import("garden", file("monday.log"), ...routes);
  await folkscope.import("garden", file("later.log"), file("pages.csv"));
  await folkscope.import("clicks", file("clicks.tsv"));
}, 120_000);

describe("an ordinary log", () => {
  it("gives visitors and trails, also across imports", async () => {
    expect(await ask("garden", `excludedPaths ${SIZE}`)).toEqual({
      excludedPaths: ["/admin/*"],
      trails: { states: 4, statistics: { transitions: 4, visitors: 2, trails: 3 } },
    });
  });

  it("has one headline on the command line and in the API", async () => {
    const { stdout } = await folkscope.run([
      "trails",
      "garden",
      "uniform",
      "same(topic)",
      "--orders",
      "2",
    ]);
    const { compareHypotheses } = await ask(
      "garden",
      'compareHypotheses(hypotheses: ["uniform", "same(topic)"]) { headline { text } }',
    );
    expect(stdout).toContain(compareHypotheses.headline.text);
    expect(stdout).toContain("The evidence favours order");
  });

  it("suggests hypotheses from its attributes, and explains its subsets", async () => {
    const { trails } = await ask(
      "garden",
      `trails { settings { includeAnonymous } orderChart
        suggestedHypotheses(filter: { isSupported: true, isFromPaper: false }) { nodes { expression } }
        subsets(filter: { hasTransitions: true }) { nodes { title transitions } } }`,
    );
    expect(trails).toEqual({
      settings: { includeAnonymous: true },
      orderChart: expect.stringContaining("log evidence"),
      suggestedHypotheses: {
        nodes: ["same(topic)", "cosine(text)", "cosine(title)"].map((expression) => ({
          expression,
        })),
      },
      subsets: { nodes: [{ title: "Overall", transitions: 4 }] },
    });
  });

  it("shows its pages' attributes, and compares named pages by their texts", async () => {
    const { page } = await ask(
      "garden",
      `page(path: "/bees") { title attributes(names: ["Topic"]) { name values }
        similarity(to: "/soil") similarPages { page { path } } }`,
    );
    expect(page).toEqual({
      title: "On bees",
      attributes: [{ name: "topic", values: ["insects", "summer"] }],
      similarity: 0,
      similarPages: [{ page: { path: "/hives" } }, { page: { path: "/unvisited" } }],
    });
  });

  it.each(["requests", "transitions"])("comes back from its exported %s", async (content) => {
    await folkscope.run(["export", content, "garden", file(`${content}.csv`)]);
    await folkscope.import(
      content,
      file(`${content}.csv`),
      "--route",
      "/tags/:tag",
      "--route",
      "/*",
    );
    expect(await ask(content, SIZE)).toEqual(await ask("garden", SIZE));
  });
});

describe("a clickstream", () => {
  const CURVES = 'compareHypotheses(hypotheses: ["!page"]) { transitions curves { logEvidence } }';

  it("counts its entries, which are no transitions, and is filtered by type", async () => {
    const fields = 'trails { requests statistics(where: { linkTypes: ["link"] }) { transitions } }';
    expect(await ask("clicks", fields)).toEqual({
      trails: { requests: 4_000_000_051, statistics: { transitions: 40 } },
    });
  });

  it("comes back from its exported counts", async () => {
    await folkscope.run([
      "export",
      "transition-counts",
      "clicks",
      file("counts.csv"),
      "--include-anonymous",
    ]);
    await folkscope.import("counts", file("counts.csv"));
    expect(await ask("counts", CURVES)).toEqual(await ask("clicks", CURVES));
  });
});

it("recorded requests can name a visitor who is not logged in", async () => {
  const requests = ["a", "b", "a"].map(
    (visitor) => `{ visitor: "${visitor}", referer: "x", target: "y" }`,
  );
  await folkscope.query(`mutation { createDataset(name: "live") { name }
    recordRequests(dataset: "live", requests: [${requests.join()}]) }`);
  expect(await ask("live", "requests { nodes { visitor } }")).toEqual({
    requests: { nodes: [0, 1, 0].map((visitor) => ({ visitor })) },
  });
});
