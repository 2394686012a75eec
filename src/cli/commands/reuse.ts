import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command, Option } from "commander";
import { requireEmptyFolder } from "../empty-folder.ts";
import { enumValue, jsonObject } from "../options.ts";
import { withContext } from "../with-context.ts";

interface ReuseOptions {
  readonly filter?: Record<string, unknown>;
  readonly format?: string;
  readonly out?: string;
}

/** What `--out` writes, by the fields of `TagReuse` that give it. */
const FILES = [
  ["fits.csv", "table(format: CSV)"],
  ["fits.tex", "table(format: LATEX)"],
  ["bins.csv", "table(of: BINS, format: CSV)"],
  ["frequency.svg", "plot(of: FREQUENCY)"],
  ["recency.svg", "plot(of: RECENCY)"],
  ["context.svg", "plot(of: CONTEXT)"],
];

export const command: Command = new Command("reuse")
  .description("measure how frequency, recency and semantic context make users reuse a tag")
  .argument("<dataset>", "the data set's name")
  .option(
    "--filter <json>",
    "count only the posts that match this filter (the API's PostFilter)",
    jsonObject,
  )
  .addOption(
    new Option("--format <name>", "how the table is printed; text by default").choices([
      "text",
      "csv",
      "json",
      "latex",
    ]),
  )
  .option("--out <folder>", "write the tables and the three figures to a new folder")
  .action(async (dataset: string, { filter, format, out }: ReuseOptions) => {
    if (out !== undefined) await requireEmptyFolder(out);
    const files =
      out === undefined ? [] : FILES.map(([name, field]) => ({ path: join(out, name), field }));
    const { queryDataset } = await import("../query-data.ts");
    const { tagReuse } = await withContext((context) =>
      queryDataset<{ tagReuse: Record<string, string> }>(
        context,
        `query ($dataset: String!, $filter: PostFilter, $format: TableFormat) {
          dataset(name: $dataset) {
            tagReuse(filter: $filter) {
              table(format: $format) ${files.map(({ field }, index) => `file${index}: ${field}`).join(" ")}
            }
          }
        }`,
        { dataset, filter, format: format && enumValue(format) },
      ),
    );
    process.stdout.write(tagReuse.table);
    for (const [index, { path }] of files.entries())
      await writeFile(path, tagReuse[`file${index}`]);
  });
