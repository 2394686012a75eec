import { readFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Context } from "../api/context.ts";
import { refuse } from "../basics/refuse.ts";
import { deleteDownload, findDownload, readDownload } from "../exporting/downloads.ts";
import { OUTPUT_FORMATS } from "../formats/writing/registry.ts";
import { enumValue } from "./options.ts";
import { queryDataset } from "./query-data.ts";
import { say } from "./terminal.ts";
import { writeWholeFile } from "./whole-file.ts";

export interface FileFlags {
  readonly format?: string;
  readonly gzip?: boolean;
  readonly pseudonymKeyFile?: string;
  readonly wholeSeconds?: boolean;
}

export type Argument = readonly [type: string, value: unknown];
type Arguments = Readonly<Record<string, Argument>>;

/** A field of `Export` or, with `exportArguments`, a field of `Dataset` that has an `export` itself. */
export interface Content {
  readonly field: string;
  readonly arguments: Arguments;
  readonly exportArguments?: Arguments;
}

/** Without a file, the export goes to standard output. */
export async function runExport(
  context: Context,
  dataset: string,
  content: Content,
  file: string | undefined,
  flags: FileFlags,
): Promise<void> {
  const path = file === "-" ? undefined : file;
  const ofFile = await fileArguments(path, flags);
  const write = (destination: Writable): Promise<void> =>
    exportTo(destination, context, dataset, content, ofFile);
  if (path === undefined) return write(process.stdout);
  await writeWholeFile(path, write);
  say(`Wrote ${path}.`);
}

/** Asks the API for a link, and opens it without HTTP. */
async function exportTo(
  destination: Writable,
  context: Context,
  dataset: string,
  content: Content,
  ofFile: Arguments,
): Promise<void> {
  const ofExport = { ...ofFile, ...content.exportArguments };
  const fields = [call("export", ofExport), call(content.field, content.arguments)];
  const [outer, inner] = content.exportArguments ? fields.reverse() : fields;
  const all = Object.entries({ ...ofExport, ...content.arguments });
  const { outer: answer } = await queryDataset<{ outer: { inner: { url: string } } }>(
    context,
    `query ($dataset: String!, ${all.map(([name, [type]]) => `$${name}: ${type}`).join()}) {
      dataset(name: $dataset) { outer: ${outer} { inner: ${inner} { url } } }
    }`,
    {
      dataset,
      ...Object.fromEntries(
        all.flatMap(([name, [, value]]) => (value === undefined ? [] : [[name, value]])),
      ),
    },
  );
  const download = await findDownload(context, basename(answer.inner.url));
  try {
    await pipeline(readDownload(context, download), destination, { signal: context.signal });
  } catch (error) {
    context.signal.throwIfAborted();
    // A reader such as `head` has had all that it wants.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  } finally {
    await deleteDownload(context, download);
  }
}

function call(field: string, given: Arguments): string {
  return `${field}(${Object.keys(given)
    .map((name) => `${name}: $${name}`)
    .join()})`;
}

async function fileArguments(path: string | undefined, flags: FileFlags): Promise<Arguments> {
  const name = path?.toLowerCase();
  const format = flags.format ? enumValue(flags.format) : name ? formatOf(name) : "CSV";
  const gzip = flags.gzip ?? name?.endsWith(".gz") ?? false;
  if (path === undefined && process.stdout.isTTY && (gzip || format === "PARQUET")) {
    refuse("This is no text for a terminal. Name a file.");
  }
  const { pseudonymKeyFile: keyFile } = flags;
  return {
    format: ["ExportFormat", format],
    gzip: ["Boolean", gzip],
    pseudonymKey: ["String", keyFile && (await readFile(keyFile, "utf8")).trim()],
    wholeSeconds: ["Boolean", flags.wholeSeconds],
  };
}

function formatOf(name: string): string {
  const ending = extname(name.replace(/\.gz$/, ""));
  const formats = Object.entries(OUTPUT_FORMATS);
  const found = formats.find(([, { extension }]) => extension === ending);
  if (found) return found[0];
  const endings = formats.map(([, { extension }]) => extension).join(", ");
  const message = `The name ${JSON.stringify(name)} ends in none of ${endings}. Give the format with --format.`;
  refuse(message);
}
