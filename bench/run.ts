// `npm run bench` runs every benchmark; `npm run bench -- import trails` runs those named.
import { readdirSync } from "node:fs";
import { Bench } from "./support/bench.ts";

const all = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -".ts".length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from ${all.join(", ")}.`);

const bench = await Bench.open();
try {
  for (const name of chosen) await (await import(`./${name}.ts`)).default(bench);
} finally {
  await bench.close();
}
