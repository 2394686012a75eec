import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { attempt, MalformedRow } from "../reading/rows.ts";
import { badFile } from "../reading/source-file.ts";
import type { Fate } from "../reading/tally.ts";
import { findSite } from "./find-site.ts";
import type { Site } from "./site.ts";

const QUOTED = String.raw`[^"\\]*(?:\\.[^"\\]*)*`;
/** A proxy lists several. */
const ADDRESSES = "((?:[^ ,]+, ?){0,20}[^ ,]+)";
const TIME = String.raw`\[(\d\d/\w{3}/\d{4}:[^\]]{8,24})\]`;

/** `[host] address identity user [time] "method target protocol" status size "referer" "agent"` */
const ENTRY = new RegExp(
  String.raw`^(?:([^ ,]+) (?!- ))?${ADDRESSES} [^ ]+ (.{1,256}?) ${TIME} ` +
    String.raw`"([A-Z-]{1,20}) (${QUOTED})" (\d{3}) ([\d-]+) "(${QUOTED})" "${QUOTED}"`,
);
const ANY_ENTRY = new RegExp(`${TIME} "`);

/** The combined log format of Apache and nginx. */
export const accessLog: Format = {
  name: "access-log",
  recognises: ({ lines }) =>
    4 * lines.filter((line) => ANY_ENTRY.test(line)).length >= (lines.length || 1),
  async read(reading) {
    const { lines } = reading.sample;
    if (lines.length > 0 && lines.every((line) => /" \d{3} [\d-]+\s*$/.test(line))) {
      const problem = "this log has no referers, which transitions need. Use the combined format.";
      throw badFile(reading.file, problem);
    }
    reading.isPrivate = true;
    const site = await findSite(reading, linesOf(reading.text()), (line) => {
      const entry = ENTRY.exec(line.trimStart());
      return entry ? { target: withoutProtocol(entry[6]), referer: entry[9] } : undefined;
    });
    const read = (line: string): Fate => readEntry(reading, site, line);
    await reading.eachLine((line) => {
      const outcome = attempt(read, line);
      // Real logs hold cut-off lines and the noise of scanners.
      return outcome instanceof MalformedRow ? "not a request" : outcome;
    });
  },
};

function readEntry({ records, times }: Reading, site: Site, line: string): Fate {
  const entry = ENTRY.exec(line.trimStart());
  if (!entry) return "not a request";
  const [, host, address, user, time, method, request, status, size, referer] = entry;
  const path = withoutProtocol(request);
  const target =
    path.startsWith("/") || path.includes("://") ? site.pageAt(unescaped(path)) : "other";
  if (target === undefined || (host && site.isOther(host))) return "another site";
  return records.request({
    kind: "request",
    user: user === "-" || user === '""' ? undefined : cleanName("user name", unescaped(user)),
    time: times.read(time),
    method,
    status: +status,
    referer: site.referer(unescaped(referer)),
    target,
    detail: address + path + size,
  });
}

function withoutProtocol(request: string): string {
  const end = request.lastIndexOf(" HTTP/");
  return end < 0 ? request : request.slice(0, end);
}

/** Servers write quotes, backslashes and bytes beyond ASCII as `\"`, `\\` and `\xC3`. */
function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/(?:\\x[\da-f]{2})+|\\(["\\])/gi, (bytes: string, character?: string) => {
    try {
      return character ?? decodeURIComponent(bytes.replace(/\\x/gi, "%"));
    } catch {
      throw new MalformedRow("the escaped bytes are not UTF-8.");
    }
  });
}
