import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { LogSimulation } from "../simulation/log-presets.ts";
import { simulateGenders, simulateLog } from "../simulation/simulate-log.ts";
import type { NamedRequest } from "../trails/build-navigation.ts";
import { pathOfPage } from "../trails/page-paths.ts";
import { DEFAULT_ROUTES } from "../trails/routes.ts";

export const SIMULATED_HOST = "tags.example.org";

/** The lines of a simulated access log in the combined format, without their line breaks. */
export function* simulatedLogLines(
  folksonomy: Folksonomy,
  simulation: LogSimulation,
): Generator<string> {
  const { users, resources, data } = folksonomy;
  const pathOf = (page: NamedRequest["target"]): string => {
    if (page === "other") return "/help";
    const resource = page.type === "RESOURCE" ? resources.idOf(page.resource) : -1;
    return pathOfPage(DEFAULT_ROUTES, page, data.vocabulary.isPublication[resource] === 1);
  };
  const addressOf = (referer: NamedRequest["referer"]): string => {
    if (referer === "none") return "-";
    if (referer === "external") return "https://search.example.com/";
    return `https://${SIMULATED_HOST}${pathOf(referer)}`;
  };
  for (const { user, time, method, status, referer, target } of simulateLog(
    folksonomy,
    simulation,
  )) {
    // 192.0.2.0/24 is reserved for documentation.
    const client = `192.0.2.${1 + (user === undefined ? 0 : users.idOf(user) % 254)}`;
    const request = `"${method} ${pathOf(target)} HTTP/1.1" ${status} -`;
    yield `${client} - ${user ?? "-"} [${logTime(time!)}] ${request} "${addressOf(referer)}" "-"`;
  }
}

/** The lines of a user table that gives simulated genders. */
export function* simulatedUserLines(folksonomy: Folksonomy, seed: number): Generator<string> {
  yield "user,gender";
  for (const [user, gender] of simulateGenders(folksonomy, seed)) {
    yield `"${user.replaceAll('"', '""')}",${gender}`;
  }
}

/** Such as 01/Jan/2009:04:03:43 +0000. */
function logTime(seconds: number): string {
  const [, day, month, year, clock] = new Date(seconds * 1000).toUTCString().split(" ");
  return `${day}/${month}/${year}:${clock} +0000`;
}
