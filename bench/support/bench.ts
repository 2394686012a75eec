import { appendFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Database } from "../../dist/store/database.js";
import { runFolkscope, startServer } from "../../test/support/processes.ts";
import { post, timed } from "./timing.ts";

const RESULTS = new URL("../results/", import.meta.url);
const PEAK_MEMORY = new URL("report-peak-memory.js", import.meta.url).href;

const peakMegabytes = (stderr) => Number(/peak kB: (\d+)/.exec(stderr)?.[1]) / 1024;

/** One run of the benchmarks: an embedded PostgreSQL with default settings, and a scratch folder. */
export class Bench {
  /** FOLKSCOPE_BENCH_FOLDER keeps inputs and data sets for the next run. */
  folder = process.env.FOLKSCOPE_BENCH_FOLDER ?? mkdtempSync(join(tmpdir(), "folkscope-bench-"));
  env = { FOLKSCOPE_HOME: join(this.folder, "home"), NODE_OPTIONS: `--import=${PEAK_MEMORY}` };
  /** Held open throughout, so that no measured command has to start PostgreSQL. */
  database;

  static async open() {
    const bench = new Bench();
    mkdirSync(RESULTS, { recursive: true });
    bench.database = await Database.open({ home: bench.env.FOLKSCOPE_HOME });
    return bench;
  }

  async close() {
    await this.database.close();
    if (!process.env.FOLKSCOPE_BENCH_FOLDER) rmSync(this.folder, { recursive: true });
  }

  /** The path of an input file, written once from what `chunks()` yields. */
  async input(name, chunks) {
    const path = join(this.folder, name);
    if (!existsSync(path))
      await writeFile(`${path}.part`, chunks()).then(() => rename(`${path}.part`, path));
    return path;
  }

  /** Imports a data set unless this run already has it. `args()` gives the files and options. */
  async dataset(name, args) {
    const { rowCount } = await this.database.pool.query("SELECT FROM datasets WHERE name = $1", [
      name,
    ]);
    if (rowCount === 0) await this.command(["import", name, ...(await args())]);
    return name;
  }

  /** Runs a command, which has to succeed, and gives its wall time and peak memory. */
  async command(args, env = {}) {
    const { seconds, result } = await timed(() => runFolkscope(args, { ...this.env, ...env }));
    if (result.status !== 0) throw new Error(`folkscope ${args.join(" ")}\n${result.stderr}`);
    return { ...result, seconds, peakMegabytes: peakMegabytes(result.stderr) };
  }

  /** Runs `work` against a new server, and gives its result and the server's peak memory. */
  async withServer(work, env = {}, args = []) {
    const server = await startServer({ ...this.env, ...env }, args);
    const query = (document, variables) => post(`${server.origin}/graphql`, document, variables);
    const result = await work({ ...server, query }).finally(() => server.stop());
    return { result, peakMegabytes: peakMegabytes(server.output.stderr) };
  }

  /** Prints rows, which are objects with the same keys, as Markdown, and adds them to results/. */
  report(title, rows) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const cell = (value = "") =>
      typeof value !== "number"
        ? value
        : value >= 100
          ? Math.round(value).toLocaleString("en")
          : Number(value.toPrecision(3));
    const lines = [
      columns,
      columns.map(() => "---"),
      ...rows.map((row) => columns.map((column) => cell(row[column]))),
    ];
    const table = `\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}`;
    process.stdout.write(table);
    appendFileSync(new URL("results.md", RESULTS), table);
  }
}
