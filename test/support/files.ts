import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { readRecords } from "./read-records.ts";

const root = mkdtempSync(join(tmpdir(), "folkscope-files-"));
afterAll(() => rmSync(root, { recursive: true }));

/** A new folder with these files, by name and content. */
export function folderOf(files) {
  const folder = mkdtempSync(join(root, "f"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileOf(content, name = "data.txt") {
  return join(folderOf({ [name]: content }), name);
}

export const lines = (...texts) => `${texts.join("\n")}\n`;

const isoTime = (time) =>
  time === undefined ? undefined : new Date(time * 1000).toISOString().replace(".000", "");
const place = (page) => (typeof page === "string" ? page : Object.values(page).join(":"));

/** Reads one file's content, or a folder of files by name, into forms that are easy to compare. */
export async function read(content, options = {}) {
  const isOneFile = typeof content === "string" || Buffer.isBuffer(content);
  const { records, report } = await readRecords(
    isOneFile ? fileOf(content) : folderOf(content),
    options,
  );
  const ofKind = (kind) => records.filter((record) => record.kind === kind);
  const [first] = report.files;
  return {
    records,
    report,
    format: first.format,
    settings: Object.fromEntries(first.settings.map(({ name, value }) => [name, value])),
    dropped: Object.fromEntries(first.dropped.map(({ reason, rows }) => [reason, rows])),
    skipped: report.skippedFiles.map(({ path }) => path.split("/").at(-1)),
    posts: ofKind("post").map(({ user, resource, tags, time }) => [
      user,
      resource,
      tags,
      isoTime(time),
    ]),
    tags: ofKind("post").flatMap(({ tags }) => tags),
    times: [...ofKind("post"), ...ofKind("request")].map(({ time }) => isoTime(time)),
    resources: shownResources(ofKind("post"), ofKind("resource")),
    requests: ofKind("request"),
    clicks: ofKind("request").map(
      ({ user = "-", referer, target }) => `${user} ${place(referer)} > ${place(target)}`,
    ),
    beliefs: ofKind("belief").map(({ matrix, source, target, weight }) => [
      matrix,
      place(source),
      place(target),
      weight,
    ]),
  };
}

/** By key, what each resource would show: its catalogue's facts, or else its first post's text. */
function shownResources(posts, resources) {
  const shown = {};
  const note = (key, facts) => {
    const given = Object.entries(facts).filter(([, fact]) => fact !== undefined);
    if (given.length > 0) shown[key] = { ...shown[key], ...Object.fromEntries(given) };
  };
  for (const { resource, title, description } of posts.toReversed())
    note(resource, { title, description });
  for (const { key, title, url, description, isPublication } of resources)
    note(key, { title, url, description, isPublication });
  return shown;
}
