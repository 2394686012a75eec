import { FolkscopeError } from "../basics/errors.ts";
import { ignoreProgress, type Progress } from "../basics/progress.ts";
import { plainHost } from "../formats/navigation/site.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { Reading, type Surroundings } from "../formats/reading/reading.ts";
import { sampleOf } from "../formats/reading/sample.ts";
import type { DataRecord, PostRecord } from "../formats/records.ts";
import { checkOptions } from "./check-options.ts";
import { findBeside, findFiles, type FoundFile, type Input } from "./find-files.ts";
import { plan, type Step } from "./plan.ts";
import { fileReport, type FileReport, type ReadReport } from "./report.ts";
import { Scratch } from "./scratch.ts";

const FIRST_POSTS = 5;

/** Where records go: the store's writer, or nowhere in a dry run. */
export interface Destination {
  write(records: DataRecord[]): Promise<void>;
  endFile(): Promise<unknown>;
}

/** Reads files, folders and archives into records, and accounts for every row. */
export async function readFiles(
  inputs: readonly Input[],
  options: ReadOptions,
  destination: Destination,
  progress: Progress = ignoreProgress,
): Promise<ReadReport> {
  checkOptions(options);
  const scratch = new Scratch();
  try {
    const steps = await plan(await findFiles(inputs, scratch), options);
    return await readSteps(steps, options, scratch, destination, progress);
  } finally {
    await scratch.remove();
  }
}

async function readSteps(
  steps: readonly Step[],
  options: ReadOptions,
  scratch: Scratch,
  destination: Destination,
  progress: Progress,
): Promise<ReadReport> {
  const files: FileReport[] = [];
  const mainFiles: FileReport[] = [];
  const firstPosts: PostRecord[] = [];
  let site = options.site === undefined ? undefined : plainHost(options.site);
  let simulated = false;

  for (const step of steps) {
    if (!step.format) continue;
    const readings: Reading[] = [];
    const start = async ({ file }: FoundFile, ownOptions: ReadOptions): Promise<Reading> => {
      const surroundings: Surroundings = {
        site,
        onProgress: (share) => progress(`Reading ${file.name}`, share),
        write(records) {
          collectFirstPosts(firstPosts, records);
          return destination.write(records);
        },
        async companion(name) {
          const found = await companionOf(step, name, steps, scratch);
          return found && start(found, { ...options, columns: undefined });
        },
      };
      return readings[
        readings.push(new Reading(await sampleOf(file, ownOptions), surroundings)) - 1
      ];
    };
    const reading = await start(step, options);
    await step.format.read(reading);
    await destination.endFile();
    site = reading.surroundings.site;
    simulated ||= reading.sample.isSimulated;
    const reports = readings.map(({ file, tally }) =>
      fileReport(file.path, step.format.name, tally),
    );
    files.push(...reports);
    mainFiles.push(reports[0]);
  }

  if (mainFiles.every(({ rowsKept }) => rowsKept === 0)) throw nothingKept(mainFiles);
  const read = new Set(files.map(({ path }) => path));
  const skippedFiles = steps.flatMap(({ file: { path }, skip }) => {
    return skip && !read.has(path) ? { path, reason: skip } : [];
  });
  return { files, skippedFiles, firstPosts, site, simulated };
}

async function companionOf(
  main: FoundFile,
  name: string,
  all: readonly FoundFile[],
  scratch: Scratch,
): Promise<FoundFile | undefined> {
  const listed = all.find(({ file, folder }) => {
    return (
      folder === main.folder && file !== main.file && file.name.toLowerCase() === name.toLowerCase()
    );
  });
  return (
    listed ??
    (main.isLocal && name !== main.file.name ? findBeside(main, name, scratch) : undefined)
  );
}

function collectFirstPosts(posts: PostRecord[], records: readonly DataRecord[]): void {
  if (posts.length >= FIRST_POSTS) return;
  for (const record of records) {
    if (record.kind !== "post") continue;
    const at = posts.findIndex(
      ({ user, resource }) => user === record.user && resource === record.resource,
    );
    if (at >= 0)
      posts[at] = { ...posts[at], tags: [...new Set([...posts[at].tags, ...record.tags])] };
    else if (posts.length < FIRST_POSTS) posts.push(record);
    else return;
  }
}

function nothingKept(files: readonly FileReport[]): FolkscopeError {
  const reasons = files.slice(0, 5).map(({ path, dropped }) => {
    const counts = dropped.map(({ reason, rows, examples: [{ text }] }) => {
      return `${rows} dropped as "${reason}"${reason === "malformed" && text ? ` (${text})` : ""}`;
    });
    return `${path}: ${counts.join(", ") || "it has no rows"}.`;
  });
  return new FolkscopeError("BAD_FILE", `There is nothing to import. ${reasons.join("\n")}`);
}
