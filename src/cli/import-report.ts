import type {
  ImportedFile,
  ImportedPost,
  ImportReport,
  StoredCounts,
} from "../generated/graphql/index.ts";

const LOST_CELLS =
  'Cells that name no state are left out of comparisons. "folkscope matrices" counts and shows them.';

/** An import's report as the command line prints it. */
export function describeImport(dataset: string, report: ImportReport): string {
  const { files, skippedFiles, firstPosts, simulated, stored } = report;
  const name = `"${dataset}"${simulated ? " (simulated)" : ""}`;
  return [
    ...files.flatMap(describeFile),
    ...skippedFiles.map(({ path, reason }) => `Skipped ${path}, which ${reason}.`),
    ...(stored || firstPosts.length === 0 ? [] : ["First posts:", ...firstPosts.map(describePost)]),
    stored
      ? `Imported into ${name}: ${describeStored(stored)}.`
      : `Dry run: nothing was stored in ${name}.`,
    // Counting them takes all of the data set's requests, which the import has not loaded.
    ...(stored && files.some(({ format }) => format === "beliefs") ? [LOST_CELLS] : []),
  ].join("\n");
}

function describeFile(file: ImportedFile): string[] {
  const { path, format, settings, rowsRead, rowsKept, automaticTags, rowsWithoutTime } = file;
  const details = settings.map(({ name, value }) => `${name}: ${value}`);
  for (const { reason, rows, examples } of file.dropped) {
    const shown = examples.map(
      ({ line, text }) => `  line ${line}${text ? `: ${oneLine(text)}` : ""}`,
    );
    details.push(`${counted(rows, "row")} dropped: ${reason}`, ...shown);
  }
  if (automaticTags > 0) details.push(`${counted(automaticTags, "automatic tag")} left out`);
  if (rowsWithoutTime > 0) details.push(`${counted(rowsWithoutTime, "row")} with no time`);
  const heading = `${path} (${format}): ${counted(rowsRead, "row")} read, ${rowsKept.toLocaleString("en")} kept`;
  return [heading, ...details.map((detail) => `  ${detail}`)];
}

function describePost({ user, resource, tags, postedAt }: ImportedPost): string {
  const time = postedAt ? ` at ${String(postedAt)}` : "";
  return `  ${JSON.stringify(user)} tagged ${JSON.stringify(resource)} with ${JSON.stringify(tags)}${time}`;
}

function describeStored(stored: StoredCounts): string {
  const parts = stored.assignments > 0 ? [counted(stored.newPosts, "new post")] : [];
  for (const [noun, given, added] of [
    ["tag assignment", stored.assignments, stored.newAssignments],
    ["request", stored.requests, stored.newRequests],
    ["belief", stored.beliefs, stored.changedBeliefs],
  ] as const) {
    const repeated = given > added ? ` (${(given - added).toLocaleString("en")} repeated)` : "";
    if (given > 0) parts.push(counted(added, `new ${noun}`) + repeated);
  }
  return parts.join(", ") || "no posts or requests, only what describes them";
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
