import { tzOffset } from "@date-fns/tz/tzOffset";
import { didYouMean } from "../basics/did-you-mean.ts";
import { refuse } from "../basics/refuse.ts";
import { plainHost } from "../formats/navigation/site.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { quoted } from "../formats/reading/rows.ts";
import { ROLES } from "../formats/tables/roles.ts";
import { checkRoutes, isExclusion } from "../trails/routes.ts";

/** Refuses options that cannot be meant, before any file is opened. */
export function checkOptions(options: ReadOptions): void {
  const { columns, encoding, timeZone, site, routes, userSample, since, until } = options;
  for (const [role, given] of Object.entries(columns ?? {})) {
    if ([given].flat().length > 1 && role !== "tag" && role !== "tags")
      refuse(
        `The role ${quoted(role)} is given twice. Only tag and tags may have several columns.`,
      );
    if ((ROLES as string[]).includes(role)) continue;
    const hint = didYouMean(role, ROLES) || ` The roles are ${ROLES.join(", ")}.`;
    refuse(`A column cannot have the role ${quoted(role)}.${hint}`);
  }
  if (encoding !== undefined && !isEncoding(encoding)) {
    refuse(`${quoted(encoding)} is not an encoding such as utf-8, utf-16le or windows-1252.`);
  }
  if (timeZone !== undefined && Number.isNaN(tzOffset(timeZone, new Date(0)))) {
    refuse(`${quoted(timeZone)} is not a time zone such as Europe/Vienna or +02:00.`);
  }
  if (site !== undefined && !/^[\p{L}\p{N}_.:[\]-]{1,253}$/u.test(plainHost(site))) {
    refuse(`${quoted(site)} is not a host such as tags.example.org.`);
  }
  if (routes) checkRoutes(routes.filter((pattern) => !isExclusion(pattern)));
  if (options.tagSeparator === "") refuse("The tag separator cannot be empty.");
  if (options.user?.trim() === "") refuse("The user's name cannot be empty.");
  if (userSample && !(userSample.share > 0 && userSample.share <= 1)) {
    refuse(`The share of users must be above 0 and at most 1, not ${userSample.share}.`);
  }
  if (since !== undefined && until !== undefined && since >= until) {
    refuse("The time range is empty: its start is not before its end.");
  }
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}
