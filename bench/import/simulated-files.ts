import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { parquetWriteFile } from "hyparquet-writer";
import { POST_PRESETS, scaledSimulation } from "../../dist/simulation/post-presets.js";
import { simulatePosts } from "../../dist/simulation/simulate-posts.js";
import { FURTHER_FORMATS, LINE_FORMATS, OTHER_FORMATS, textOf } from "./simulated-formats.ts";

const SIZES = {
  small: scaledSimulation(POST_PRESETS.large, 0.03),
  tenth: scaledSimulation(POST_PRESETS.large, 0.1),
  paper: POST_PRESETS.paper,
  large: POST_PRESETS.large,
};
const TEXT_FORMATS = { ...LINE_FORMATS, ...OTHER_FORMATS };
export const FORMATS = [...Object.keys(TEXT_FORMATS), "CSV, gzip", "Parquet"];

/** The folder that holds a simulation in a format. */
export async function simulated(bench, format, size) {
  const folder = `import-${size}-${format.replace(/\W+/g, "-")}`;
  const posts = () => simulatePosts(SIZES[size]);
  mkdirSync(join(bench.folder, folder), { recursive: true });
  if (format === "Parquet") writeParquet(join(bench.folder, folder, "posts.parquet"), posts);
  if (format === "CSV, gzip") {
    const text = () => Readable.from(textOf(LINE_FORMATS.CSV()["posts.csv"], posts()));
    await bench.input(`${folder}/posts.csv.gz`, () => text().pipe(createGzip({ level: 1 })));
  }
  for (const [name, layout] of Object.entries(
    (TEXT_FORMATS[format] ?? FURTHER_FORMATS[format])?.() ?? {},
  )) {
    await bench.input(`${folder}/${name}`, () => textOf(layout, posts()));
  }
  return join(bench.folder, folder);
}

function writeParquet(filename, posts) {
  if (existsSync(filename)) return;
  const columns = { user: [], resource: [], tag: [], time: [] };
  for (const { user, resource, tags, time } of posts()) {
    for (const tag of tags) {
      for (const [name, value] of Object.entries({ user, resource, tag, time }))
        columns[name].push(value);
    }
  }
  parquetWriteFile({
    filename,
    columnData: Object.entries(columns).map(([name, data]) => ({ name, data })),
  });
}
