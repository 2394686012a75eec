import { createHash } from "node:crypto";
import type { PageKey } from "../../trails/page-key.ts";
import { pagesPrintedAs } from "../../trails/page-paths.ts";
import { DEFAULT_ROUTES } from "../../trails/routes.ts";
import { MAX_PATH_LENGTH } from "../limits.ts";
import { cleanName } from "../reading/clean-text.ts";
import type { Reading } from "../reading/reading.ts";
import { MalformedRow, quoted } from "../reading/rows.ts";
import type { Sample } from "../reading/sample.ts";
import type { Row } from "../reading/table.ts";
import type { RequestRecord } from "../records.ts";
import { flagAt, flagColumn, textAt } from "../tables/cells.ts";
import { columnsOf, noteColumns, requireColumn, tableOf, type Columns } from "../tables/columns.ts";
import { timeColumn } from "../tables/time-column.ts";
import { timeColumnsOf } from "../tables/time-parts.ts";
import { addressColumns, agentColumns } from "./client-cells.ts";
import { anonymousClient } from "./clients.ts";
import { findSite } from "./find-site.ts";
import { hasIpAddress, splitRequestLine } from "./logs/log-entry.ts";
import { namedPage } from "./named-page.ts";
import { isAddress, type Site } from "./site.ts";

/** A request, and the session or user whose requests follow one another. */
export interface Step {
  readonly trail: string;
  readonly request: RequestRecord;
}

/** Gives nothing for a row whose target is on another site. */
export type StepReader = (row: Row) => Step | undefined;

type Places = Pick<RequestRecord, "referer" | "target" | "isAsset" | "isRefererUnknown">;
type PlacesReader = (row: Row) => Places | undefined;

const NO_PAGES = new Map<string, RequestRecord["referer"]>([
  ["NONE", "none"],
  ["UNKNOWN", "none"],
  ["EXTERNAL", "external"],
  ["OTHER", "other"],
]);

export async function stepReader(reading: Reading): Promise<StepReader> {
  const table = tableOf(reading);
  const found = columnsOf(reading.sample);
  const time = timeColumnsOf(table, found.time);
  const { user, referer, session, status, method, referertype, targettype } = found;
  const { anonymousvisitor } = found;
  const isFree = (column: number): boolean => !Object.values(found).includes(column);
  const address = found.address ?? addressColumns(table).find(isFree);
  const agent = found.agent ?? agentColumns(table).find(isFree);
  const { step, count, linktype } = transitionColumns(reading.sample);
  const target = requireColumn(reading, found.target ?? found.url, "target");
  const [robot, asset] = [found.robot, found.asset].map((column) => flagColumn(table, column));
  reading.usedColumns = noteColumns(reading, table, {
    user,
    address,
    agent,
    anonymousvisitor,
    session,
    step,
    time,
    referer,
    referertype,
    target,
    targettype,
    method,
    status,
    count,
    linktype,
    robot,
    asset,
  });
  const timeOf = await timeColumn(reading, table, time);
  const isExport = referertype !== undefined && targettype !== undefined;
  const placesOf = isExport ? typedPlaces(reading) : await writtenPlaces(reading, referer, target);

  function userOf(row: Row, sessionName: string): string | undefined {
    if (user === undefined) {
      // A row with a count stands for many people, and one with an address for an anonymous visitor.
      const isNobody = (count ?? address) !== undefined;
      const unnamed = sessionName ? userOfSession(sessionName) : isNobody ? undefined : "visitor";
      return reading.options.user ?? unnamed;
    }
    const name = textAt(row, user).trim();
    const isAnonymous = name === "" || (!isExport && (name === "-" || hasIpAddress(name)));
    return isAnonymous ? undefined : cleanName("user name", name);
  }

  function clientOf(row: Row, sessionName: string): ReturnType<typeof anonymousClient> {
    // Two exports may give one number to different visitors, so the file's name goes with it.
    const number = textAt(row, anonymousvisitor);
    if (number !== "")
      return { visitor: `visitor ${number} of ${reading.file.name}`, isRobot: false };
    const from = textAt(row, address).trim() || textAt(row, user).trim().replace(/^-$/, "");
    return anonymousClient(from || (isExport ? "" : sessionName), textAt(row, agent).trim());
  }

  return (row) => {
    const places = placesOf(row);
    if (!places) return undefined;
    const sessionName = textAt(row, session).trim();
    const name = userOf(row, sessionName);
    const isLoggedIn = user !== undefined && name !== undefined;
    const client = isLoggedIn ? undefined : clientOf(row, sessionName);
    const who = name ?? client?.visitor ?? "";
    const trail = sessionName ? `${who}\n${sessionName}` : undefined;
    const request: RequestRecord = {
      kind: "request",
      user: name,
      visitor: name === undefined ? client?.visitor : undefined,
      time: timeOf(row),
      method:
        method === undefined
          ? splitRequestLine(textAt(row, target))?.method
          : methodOf(textAt(row, method)),
      status: status === undefined ? undefined : statusOf(textAt(row, status)),
      referer: places.referer,
      target: places.target,
      isRefererUnknown: places.isRefererUnknown,
      detail: (isExport ? "" : sessionName) + textAt(row, target).trim(),
      trail,
      step: textAt(row, step) === "" ? undefined : countOf(textAt(row, step), "step") || undefined,
      count: count === undefined ? undefined : countOf(textAt(row, count)),
      linkType: linkTypeOf(textAt(row, linktype)),
      isRobot: flagAt(row, robot) ?? client?.isRobot ?? false,
      isAsset: flagAt(row, asset) ?? places.isAsset,
    };
    return { trail: trail ?? who, request };
  };
}

/** Headers such as `step` and `n` may mean something else, so they count only beside a referer. */
function transitionColumns(sample: Sample): Pick<Columns, "step" | "count" | "linktype"> {
  const { referer, time, step, count, linktype } = columnsOf(sample);
  if (referer === undefined) return {};
  const isCalledCount = count !== undefined && /^count$/i.test(sample.table?.columns[count] ?? "");
  const isCount =
    time === undefined || isCalledCount || sample.options.columns?.count !== undefined;
  return { step, count: isCount ? count : undefined, linktype };
}

async function writtenPlaces(
  reading: Reading,
  referer: number | undefined,
  target: number,
): Promise<PlacesReader> {
  const targetOf = (row: Row): string => {
    const text = textAt(row, target).trim();
    return splitRequestLine(text)?.target ?? text;
  };
  const site = await findSite(reading, tableOf(reading).rows(reading), (row) => {
    return { referer: textAt(row, referer).trim(), target: targetOf(row) };
  });
  return (row) => pagesOfRequest(site, textAt(row, referer).trim(), targetOf(row));
}

/** Each of the two is a path, a URL or the bare name of a state. Nothing if `to` is on another site. */
export function pagesOfRequest(site: Site, from: string, to: string): Places | undefined {
  const isPath = isAddress(to);
  const target = isPath ? site.pageAt(to) : namedPage(to);
  // Beside a target that is an address, a bare word is another site or a note such as "(direct)".
  const isName = !isPath && !isAddress(from) && from !== "" && from !== "-";
  const isAsset = target === "other" && site.isAsset(to);
  return target && { referer: isName ? namedPage(from) : site.referer(from), target, isAsset };
}

/** In Folkscope's own exports, two further columns give the types of the referer and the target. */
function typedPlaces({ sample, options }: Reading): PlacesReader {
  const { referer, referertype, target, targettype } = columnsOf(sample);
  function pageOf(path: string, type: string): PageKey {
    if (path.length > 3 * MAX_PATH_LENGTH)
      throw new MalformedRow(`the path ${quoted(path)} is too long.`);
    const page = pagesPrintedAs(options.routes ?? DEFAULT_ROUTES, path).find(
      (key) => key.type === type,
    );
    if (page) return page.type === "NAMED" ? namedPage(page.name) : page;
    const fix = "Give the site's own routes with --route.";
    throw new MalformedRow(`${quoted(path)} is no page of the type ${quoted(type)}. ${fix}`);
  }
  return (row) => {
    const [fromType, toType] = [textAt(row, referertype), textAt(row, targettype)];
    return {
      referer: NO_PAGES.get(fromType) ?? pageOf(textAt(row, referer), fromType),
      target: toType === "OTHER" ? "other" : pageOf(textAt(row, target), toType),
      isRefererUnknown: fromType === "UNKNOWN",
    };
  };
}

/** A session's id may still be a valid cookie, so it is not stored as it is. */
function userOfSession(session: string): string {
  return `session ${createHash("sha256").update(session).digest("hex").slice(0, 16)}`;
}

const MAX_COUNT = 2 ** 31 - 1;

export function countOf(text: string, subject: string = "count"): number {
  // Data frames write whole numbers as 12.0 or 1e+05. But 1.000 may be a thousand.
  const count = /^\s*\d+(?:\.0{1,2}|(?:\.\d+)?e\+?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
  if (Number.isInteger(count) && count <= MAX_COUNT) return count;
  throw new MalformedRow(
    `the ${subject} ${quoted(text)} is not a whole number from 0 to ${MAX_COUNT}.`,
  );
}

export function linkTypeOf(text: string): string | undefined {
  return text.trim() === "" ? undefined : cleanName("link type", text.toLowerCase());
}

export function methodOf(text: string): string | undefined {
  const method = text.trim().toUpperCase();
  if (/^[A-Z-]{0,20}$/.test(method)) return method || undefined;
  throw new MalformedRow(`${quoted(text)} is not an HTTP method.`);
}

export function statusOf(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  if (Number.isInteger(+text) && +text >= 0 && +text < 1000) return +text;
  throw new MalformedRow(`${quoted(text)} is not an HTTP status.`);
}
