import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import { linesOf } from "../reading/lines.ts";
import type { Reading } from "../reading/reading.ts";
import { attempt, MalformedRow } from "../reading/rows.ts";
import type { Fate } from "../reading/tally.ts";
import { columnsOf } from "../tables/columns.ts";
import { anonymousClient } from "./clients.ts";
import { findSite } from "./find-site.ts";
import type { LogEntry } from "./logs/log-entry.ts";
import { logParser } from "./logs/log-parser.ts";
import { RouteSurvey, SUGGESTED_ROUTES } from "./route-survey.ts";
import type { Site } from "./site.ts";

/** Any client can send bytes that are no text, and some servers log them as they came. */
const TEXT_RULES = { replacesInvalidBytes: true };

/** A web server's log: the common, combined and W3C formats, or one JSON object a line. */
export const accessLog: Format = {
  name: "access-log",
  mayReadLogs: true,
  recognises(sample) {
    const { lines, table, options } = sample;
    if (options.columns && table?.layout.startsWith("JSON")) return false;
    const parse = logParser();
    const requests = lines.filter((line) => parse(line)).length;
    if (requests > 0 && 4 * requests >= lines.length) return true;
    // A system's journal has few requests among its lines. A table of posts may quote a few too.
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
    if (!hasReferers)
      reading.tally.settings.set(
        "referers",
        "none in this log, so each page comes from the one before",
      );

    const log = { site, hasReferers, survey: new RouteSurvey(reading.options.routes) };
    const parse = logParser();
    const add = (entry: LogEntry): Fate => addRequest(reading, log, entry);
    await reading.each(lines(), (line) => {
      const entry = parse(line);
      if (!entry) return line.startsWith("#") ? "comment" : "not a request";
      checkEncoding(entry);
      // Real logs hold cut-off lines and the noise of scanners.
      const outcome = attempt(add, entry);
      return outcome instanceof MalformedRow ? "not a request" : outcome;
    });
    const suggestion = log.survey.suggestion();
    if (suggestion) reading.tally.settings.set(SUGGESTED_ROUTES, suggestion);
  },
};

/** What is known of a log as a whole. */
interface Log {
  readonly site: Site;
  readonly survey: RouteSurvey;
  readonly hasReferers: boolean;
}

function addRequest(
  { records, times }: Reading,
  { site, survey, hasReferers }: Log,
  entry: LogEntry,
): Fate {
  const { address, user, host, method, status, target: path } = entry;
  const target = path.startsWith("/") || path.includes("://") ? site.pageAt(path) : "other";
  if (target === undefined || (host && site.isOther(host))) return "another site";
  const anonymous = user === "" ? anonymousClient(clientOf(entry), entry.agent) : undefined;
  const isAsset = target === "other" && site.isAsset(path);
  const isVisit = method === "GET" && (status === 200 || status === 304) && !anonymous?.isRobot;
  if (isVisit && !isAsset && path.startsWith("/") && !site.isExcluded(path)) {
    survey.see(path, target !== "other");
  }
  return records.request({
    kind: "request",
    user: user === "" ? undefined : cleanName("user name", user),
    visitor: anonymous?.visitor,
    isRobot: anonymous?.isRobot,
    isAsset,
    time: times.read(entry.time),
    method: method || undefined,
    status,
    referer: site.referer(entry.referer ?? ""),
    isRefererUnknown: !hasReferers && entry.referer === undefined,
    target,
    detail: address + path + entry.size,
  });
}

/** Behind proxies, the first address in the list is the client's. */
function clientOf({ forwardedFor, address }: LogEntry): string {
  return (forwardedFor || address).split(",", 1)[0].trim();
}

/**
 * Scanners send invalid bytes, and are refused. In a request that succeeded, they mean a wrong
 * encoding.
 */
function checkEncoding({ status, user, target }: LogEntry): void {
  const isGarbled = (text: string): boolean => text.includes("\uFFFD");
  if (status !== 200) return;
  if (isGarbled(user) || (isGarbled(target) && isGarbled(target.split("?", 1)[0]))) {
    throw new MalformedRow(
      "the user or the path has bytes that are not valid. Name the file's encoding with --encoding.",
    );
  }
}
