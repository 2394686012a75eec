import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { attempt, MalformedRow } from "../reading/rows.ts";
import type { Fate } from "../reading/tally.ts";
import { columnsOf } from "../tables/columns.ts";
import { findSite } from "./find-site.ts";
import type { LogEntry } from "./logs/log-entry.ts";
import { logParser } from "./logs/log-parser.ts";
import type { Site } from "./site.ts";

/** Any client can send bytes that are no text, and some servers log them as they came. */
const TEXT_RULES = { replacesInvalidBytes: true };

/** A web server's log: the common, combined and W3C formats, or one JSON object a line. */
export const accessLog: Format = {
  name: "access-log",
  recognises(sample) {
    const { lines, table, options } = sample;
    if (options.columns && table?.layout.startsWith("JSON")) return false;
    const parse = logParser();
    const requests = lines.filter((line) => parse(line)).length;
    if (requests > 0 && 4 * requests >= lines.length) return true;
    // A system's journal has far more other lines. So has a table that merely quotes a log.
    const { user, tag, tags } = columnsOf(sample);
    return requests > 1 && (user ?? tag ?? tags) === undefined;
  },
  async read(reading) {
    reading.isPrivate = true;
    const lines = (): ReturnType<typeof linesOf> => linesOf(reading.text(TEXT_RULES));
    const parseAhead = logParser();
    let hasReferers = false;
    const site = await findSite(reading, lines(), (line) => {
      const entry = parseAhead(line);
      hasReferers ||= entry?.referer !== undefined;
      return entry;
    });
    if (!hasReferers) reading.tally.settings.set("referers", "none in this log");

    const parse = logParser();
    const add = (entry: LogEntry): Fate => addRequest(reading, site, entry);
    await reading.each(lines(), (line) => {
      const entry = parse(line);
      if (!entry) return line.startsWith("#") ? "comment" : "not a request";
      checkEncoding(entry);
      // Real logs hold cut-off lines and the noise of scanners.
      const outcome = attempt(add, entry);
      return outcome instanceof MalformedRow ? "not a request" : outcome;
    });
  },
};

function addRequest({ records, times }: Reading, site: Site, entry: LogEntry): Fate {
  const { address, user, host, target: path } = entry;
  const target = path.startsWith("/") || path.includes("://") ? site.pageAt(path) : "other";
  if (target === undefined || (host && site.isOther(host))) return "another site";
  return records.request({
    kind: "request",
    user: user === "" ? undefined : cleanName("user name", user),
    time: times.read(entry.time),
    method: entry.method || undefined,
    status: entry.status,
    referer: site.referer(entry.referer ?? ""),
    target,
    detail: address + path + entry.size,
  });
}

/** A name or path that the server accepted is no scanner's noise, so the file's encoding is wrong. */
function checkEncoding({ status, user, target }: LogEntry): void {
  const isGarbled = (text: string): boolean => text.includes("\uFFFD");
  if (status !== 200) return;
  if (isGarbled(user) || (isGarbled(target) && isGarbled(target.split("?", 1)[0]))) {
    throw new MalformedRow(
      "the user or the path has bytes that are not valid. Name the file's encoding with --encoding.",
    );
  }
}
