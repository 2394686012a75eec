import { createHash } from "node:crypto";
import type { Format } from "../format.ts";
import { cleanName } from "../reading/clean-text.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted, survey } from "../reading/rows.ts";
import { stemOf } from "../reading/source-file.ts";
import type { RequestRecord } from "../records.ts";
import { columnsOf, noteColumns, requireColumn, tableOf } from "../tables/columns.ts";
import { eachRow, textAt, type Row } from "../tables/table.ts";
import { timeColumn } from "../tables/time-column.ts";
import { namedPage } from "./named-page.ts";
import { isAddress, siteOf } from "./site.ts";

/** A request, and the session or user whose requests follow one another. */
interface Step {
  readonly trail: string;
  readonly request: RequestRecord;
}

/** Any table with columns for the user, the time, the referer and the target. */
export const requestTable: Format = {
  name: "requests",
  recognises(sample) {
    const columns = columnsOf(sample);
    const { user, time, referer, target, url, session, status, tag, tags } = columns;
    if ((target ?? url) === undefined || (tag ?? tags) !== undefined) return false;
    if ((referer ?? session ?? status) !== undefined) return true;
    // With a column of unknown meaning, these could as well be posts.
    const isAllKnown = Object.keys(columns).length === sample.table?.columns.length;
    return user !== undefined && (target !== undefined || (time !== undefined && isAllKnown));
  },
  async read(reading) {
    reading.isPrivate = true;
    const table = tableOf(reading);
    const stepOf = await stepReader(reading);
    if (columnsOf(reading.sample).referer !== undefined) {
      return eachRow(reading, table, (row) => {
        const step = stepOf(row);
        return step ? reading.records.request(step.request) : "another site";
      });
    }

    // Rows that are out of order have to wait in memory to be sorted.
    const waiting: Step[] | undefined = (await isInOrder(reading, stepOf)) ? undefined : [];
    const latest = new Map<string, RequestRecord["target"]>();
    const follow = ({ trail, request }: Step): RequestRecord => {
      const referer = latest.get(trail) ?? "none";
      if (trail !== "") latest.set(trail, request.target);
      return { ...request, referer };
    };
    await eachRow(reading, table, (row) => {
      const step = stepOf(row);
      if (!step) return "another site";
      const fate = reading.records.fateOf(step.request.user, step.request.time);
      if (fate === "kept" && waiting) waiting.push(step);
      return fate === "kept" && !waiting ? reading.records.add(follow(step)) : fate;
    });
    waiting?.sort((left, right) => (left.request.time ?? 0) - (right.request.time ?? 0));
    for (const step of waiting ?? []) reading.records.add(follow(step));
    await reading.flush();
  },
};

/** Reads a row, or gives nothing if its target is on another site. */
async function stepReader(reading: Reading): Promise<(row: Row) => Step | undefined> {
  const table = tableOf(reading);
  const { user, time, referer, session, status, method, ...found } = columnsOf(reading.sample);
  const target = requireColumn(reading, found.target ?? found.url, "target");
  noteColumns(reading, table, { user, session, time, referer, target, method, status });
  const timeOf = await timeColumn(reading, table, time);
  const site = await siteOf(reading, table.rows(reading), (row) => {
    return { referer: textAt(row, referer).trim(), target: textAt(row, target).trim() };
  });
  const fileAsVisitor = reading.options.user ?? stemOf(reading.file);

  return (row) => {
    const [from, to] = [textAt(row, referer).trim(), textAt(row, target).trim()];
    const [userName, sessionName] = [textAt(row, user).trim(), textAt(row, session).trim()];
    const page = isAddress(to) ? site.pageAt(to) : namedPage(to);
    if (page === undefined) return undefined;
    let visitor =
      userName === "" || userName === "-" ? undefined : cleanName("user name", userName);
    if (user === undefined) visitor = sessionName ? visitorOfSession(sessionName) : fileAsVisitor;
    // Beside a target that is an address, a bare word is another site or a note such as "(direct)".
    const isName = !isAddress(to) && !isAddress(from) && from !== "" && from !== "-";
    const request: RequestRecord = {
      kind: "request",
      user: visitor,
      time: timeOf(row),
      method: method === undefined ? undefined : methodOf(textAt(row, method)),
      status: status === undefined ? undefined : statusOf(textAt(row, status)),
      referer: isName ? namedPage(from) : site.referer(from),
      target: page,
      detail: sessionName + to,
    };
    return { trail: sessionName ? `${visitor}\n${sessionName}` : (visitor ?? ""), request };
  };
}

async function isInOrder(
  reading: Reading,
  stepOf: (row: Row) => Step | undefined,
): Promise<boolean> {
  const latestTime = new Map<string, number>();
  let isOrdered = true;
  await survey(tableOf(reading).rows(reading), (row) => {
    const step = stepOf(row);
    if (step?.request.time === undefined) return false;
    isOrdered = step.request.time >= (latestTime.get(step.trail) ?? -Infinity);
    latestTime.set(step.trail, step.request.time);
    return !isOrdered;
  });
  return isOrdered;
}

/** A session's id may still be a valid cookie, so it is not stored as it is. */
function visitorOfSession(session: string): string {
  return `session ${createHash("sha256").update(session).digest("hex").slice(0, 16)}`;
}

function methodOf(text: string): string | undefined {
  if (/^\s*[a-z]{0,20}\s*$/i.test(text)) return text.trim().toUpperCase() || undefined;
  throw new MalformedRow(`${quoted(text)} is not an HTTP method.`);
}

function statusOf(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  if (/^\s*\d{3}(?:\.0+)?\s*$/.test(text)) return +text;
  throw new MalformedRow(`${quoted(text)} is not an HTTP status.`);
}
