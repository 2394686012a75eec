import { posix } from "node:path";
import { FolkscopeError } from "../basics/errors.ts";
import type { Format } from "../formats/format.ts";
import { pageTexts } from "../formats/navigation/page-texts.ts";
import { SUGGESTED_ROUTES } from "../formats/navigation/route-survey.ts";
import type { Reading } from "../formats/reading/reading.ts";
import type { Dropped } from "../formats/reading/tally.ts";
import type { DataRecord, PostRecord } from "../formats/records.ts";
import type { Step } from "./plan.ts";
import { nothingToImport } from "./why-unrecognised.ts";

const FIRST_POSTS = 5;
const SHOWN_TAGS = 100;

/** `rowsRead` is `rowsKept` plus the rows of every entry in `dropped`. */
export interface FileReport {
  readonly path: string;
  readonly format: string;
  readonly settings: { readonly name: string; readonly value: string }[];
  readonly rowsRead: number;
  readonly rowsKept: number;
  readonly dropped: Dropped[];
  readonly automaticTags: number;
  readonly rowsWithoutTime: number;
}

export interface ReadReport {
  readonly files: FileReport[];
  readonly skippedFiles: { readonly path: string; readonly reason: string }[];
  readonly firstPosts: PostRecord[];
  readonly site: string | undefined;
  readonly simulated: boolean;
}

/** Gathers the report while files are read, and refuses an import that yields nothing. */
export class Reporter {
  private readonly files: FileReport[] = [];
  /** The same files, but for those that only hold names or titles for another. */
  private readonly mainFiles: FileReport[] = [];
  private readonly firstPosts: PostRecord[] = [];
  private simulated = false;
  private hasRequests = false;
  private hasPageRequests = false;
  private hasFoundPages = false;

  see(records: readonly DataRecord[]): void {
    if (this.firstPosts.length < FIRST_POSTS) this.notePosts(records);
    if (this.hasFoundPages || records[0].kind !== "request") return;
    this.hasRequests = true;
    const forPages = records.filter(
      (record) => record.kind === "request" && record.target !== "other",
    );
    this.hasPageRequests ||= forPages.length > 0;
    this.hasFoundPages = forPages.some(
      (record) => record.kind === "request" && (record.status ?? 200) < 400,
    );
  }

  /** A file that has been read, followed by its companions. */
  add(format: Format, readings: readonly Reading[]): void {
    const reports = readings.map((reading) => fileReport(format, reading));
    if (format === pageTexts) return this.addText(reports[0]);
    this.files.push(...reports);
    this.mainFiles.push(reports[0]);
    this.simulated ||= readings[0].isSimulated;
  }

  finish(steps: readonly Step[], site: string | undefined): ReadReport {
    const { files, mainFiles, firstPosts, simulated } = this;
    if (mainFiles.every(({ rowsKept }) => rowsKept === 0)) {
      throw nothingToImport(mainFiles.slice(0, 5).map(whyNothingKept).join("\n"));
    }
    // Paths are not stored, so such requests could never be made into transitions.
    // Scanners try paths such as /user/login on every site, so those that were not found prove nothing.
    const suggestion = files
      .flatMap(({ settings }) => settings)
      .find(({ name }) => name === SUGGESTED_ROUTES);
    if (this.hasRequests && !(suggestion ? this.hasFoundPages : this.hasPageRequests)) {
      const fix = suggestion
        ? `Give the site's paths. To judge by this log, use ${suggestion.value}.`
        : "Give the site's paths with --route, as in --route /blog/tags/:tag or --route '/docs/*'.";
      throw new FolkscopeError("BAD_FILE", `No request is for a page that the routes know. ${fix}`);
    }
    const read = new Set(files.map(({ path }) => path));
    const skippedFiles = steps.flatMap(({ file: { path }, skip }) => {
      return skip && !read.has(path) ? { path, reason: skip } : [];
    });
    return { files, skippedFiles, firstPosts, site, simulated };
  }

  /** A folder of texts is reported as one file, with a row for each text. */
  private addText(text: FileReport): void {
    const path = posix.dirname(text.path);
    const last = this.files.at(-1);
    const earlier = last?.format === text.format && last.path === path ? last : undefined;
    if (earlier) for (const list of [this.files, this.mainFiles]) list.pop();
    const dropped = earlier?.dropped ?? [];
    for (const { reason } of text.dropped) {
      const known = dropped.find((one) => one.reason === reason);
      if (known) known.rows++;
      else dropped.push({ reason, rows: 1, examples: [{ line: 1, text: text.path }] });
    }
    const rowsRead = (earlier?.rowsRead ?? 0) + text.rowsRead;
    const rowsKept = (earlier?.rowsKept ?? 0) + text.rowsKept;
    for (const list of [this.files, this.mainFiles])
      list.push({ ...text, path, rowsRead, rowsKept, dropped });
  }

  private notePosts(records: readonly DataRecord[]): void {
    const posts = this.firstPosts;
    for (const record of records) {
      if (record.kind !== "post") continue;
      const at = posts.findIndex(
        ({ user, resource }) => user === record.user && resource === record.resource,
      );
      if (at < 0 && posts.length === FIRST_POSTS) return;
      const post = posts[at] ?? record;
      const tags = [...new Set([...post.tags, ...record.tags])].slice(0, SHOWN_TAGS);
      posts[at < 0 ? posts.length : at] = { ...post, tags };
    }
  }
}

function whyNothingKept({ path, dropped }: FileReport): string {
  const counts = dropped.map(({ reason, rows, examples: [{ text }] }) => {
    return `${rows} dropped as "${reason}"${reason === "malformed" && text ? ` (${text})` : ""}`;
  });
  const hasPrivate = dropped.some(({ reason }) => reason === "private");
  const fix = hasPrivate ? " To import private bookmarks, use --include-private." : "";
  return `${path}: ${counts.join(", ") || "it has no rows"}.${fix}`;
}

function fileReport(format: Format, { file, tally }: Reading): FileReport {
  return {
    path: file.path,
    format: format.name,
    settings: Array.from(tally.settings, ([name, value]) => ({ name, value })),
    rowsRead: tally.readRows,
    rowsKept: tally.keptRows,
    dropped: [...tally.dropped.values()],
    automaticTags: tally.automaticTags,
    rowsWithoutTime: tally.rowsWithoutTime,
  };
}
