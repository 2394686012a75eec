import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { buildSchema, parse, validate } from "graphql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createDatabase } from "../support/database.ts";
import { startServer } from "../support/processes.ts";

const schema = buildSchema(readFileSync("schema.graphql", "utf8"));

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync("docs").map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));

/** Those that need nothing but simulated data, with something that each has to print. */
const RUN_AS_WRITTEN = [
  ["api", "hasNextPage"],
  ["discovery", "cognitiveLead"],
  ["experiments", "LAST_POST"],
  ["recommendations", "trainRecommender"],
  ["studies", "shownTags"],
  ["trails", "has the most evidence"],
  ["tutorial-trails", /^user\*tfidf +0\.(?:59|60)\d /m],
  ["writing", "deriveDataset"],
];

/** The installed command, for a reader who answers its questions with yes. */
const SHELL = `set -e; npx() { "$@"; }
folkscope() { [ "$1" != delete ] || set -- "$@" --yes; "$NODE" node_modules/folkscope/bin/folkscope.js "$@"; }`;

/** Stands in for the log that a reader brings. */
const READERS_LOG = ["/blog/bees", "/blog/soil", "/about", "/blog/bees"]
  .map(
    (path, host) =>
      `192.0.2.${host} - - [02/Mar/2024:09:00:00 +0000] "GET ${path} HTTP/1.1" 200 9 "https://garden.example/blog/bees" "-"\n`,
  )
  .join("");

const folder = mkdtempSync(join(tmpdir(), "folkscope-docs-"));
let server, env;
beforeAll(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(resolve("."), join(folder, "node_modules/folkscope"));
  writeFileSync(join(folder, "access.log"), READERS_LOG);
  env = { DATABASE_URL: await createDatabase(), NODE: process.execPath, PATH: process.env.PATH };
  server = await startServer(env, ["--demo"]);
});
afterAll(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true });
});

function samplesOf(path) {
  const blocks = readFileSync(path, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return Array.from(blocks, ([, language, code]) => ({ language, code }));
}

async function outputOf({ language, code }) {
  if (language === "graphql") return JSON.stringify(await server.query(code));
  const run = async (...command) =>
    (await promisify(execFile)(command[0], command.slice(1), { cwd: folder, env })).stdout;
  if (language === "sh") return run("sh", "-c", `${SHELL}\n${code}`);
  // A module that other samples use says its name in its first line.
  const file = /^\/\/ (\S+\.mjs)/.exec(code)?.[1] ?? "sample.mjs";
  writeFileSync(join(folder, file), code);
  return run(process.execPath, file);
}

test.each(RUN_AS_WRITTEN)("the samples of docs/%s.md run in their order", async (page, printed) => {
  let output = "";
  for (const sample of samplesOf(`docs/${page}.md`)) output += await outputOf(sample);
  expect(output).toMatch(printed);
});

test.each(PAGES)("every operation in %s fits the schema, and every link has its target", (path) => {
  const operations = samplesOf(path).filter(({ language }) => language === "graphql");
  expect(operations.flatMap(({ code }) => validate(schema, parse(code)))).toEqual([]);

  const links = readFileSync(path, "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g);
  const broken = [...links].filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

function anchorsOf(path) {
  return Array.from(readFileSync(path, "utf8").matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}
