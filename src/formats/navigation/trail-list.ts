import type { Format } from "../format.ts";
import { linesOf } from "../reading/lines.ts";

import type { RequestRecord } from "../records.ts";
import { namedPage } from "./named-page.ts";

/** Signs of prose, markup or a table, none of which is a list of states. */
const NO_STATES = /[\0"<>{}=|]|::|[,;](?!_)|[.:!?](?:\s|$)/;
/** Tabs, or a weight in the last column. */
const SIGN_OF_TABLE = /\S\t\S|\s\d*\.\d+\s*$|^\D+\s\d+\s*$/;
const TIME = /^(?:\d{9,}|\d{4}-\d\d-\d\d.*)$/;

/** One trail a line, its states separated by white space, as HypTrails and PathTools read them. */
export const trailList: Format = {
  name: "trails",
  isLastResort: true,
  recognises({ lines }) {
    const trails = lines.filter(isTrail);
    if (5 * trails.filter((line) => NO_STATES.test(line)).length > trails.length) return false;
    const rows = trails.map(statesOf);
    const isRectangular = rows.every((states) => states.length === rows[0].length);
    if (isRectangular && trails.some((line) => SIGN_OF_TABLE.test(line))) return false;
    return !rows.at(-1)?.some((state) => TIME.test(state)) && hasMovingState(rows);
  },
  read(reading) {
    let trailCount = 0;
    return reading.each(linesOf(reading.text(), isTrail), (line) => {
      // Each trail has a visitor of its own, so that whole trails are resampled.
      const user = `trail ${++trailCount}`;
      const fate = reading.records.fateOf(user, undefined);
      if (fate !== "kept") return fate;
      let referer: RequestRecord["referer"] = "none";
      for (const target of statesOf(line).map(namedPage)) {
        reading.records.add({ kind: "request", user, referer, target });
        referer = target;
      }
      return fate;
    });
  },
};

/** In a table with no header, each column has values of its own. */
function hasMovingState(rows: readonly string[][]): boolean {
  const positions = new Map<string, number>();
  return rows.some((states) =>
    states.some((state, position) => {
      if (!positions.has(state)) positions.set(state, position);
      return positions.get(state) !== position;
    }),
  );
}

/** A name may start with an encoded letter, as `%C3%85land` does. */
function isTrail(line: string): boolean {
  return !/^\s*(?:#|%(?![\dA-F]{2}%[\dA-F]{2}))/.test(line);
}

function statesOf(line: string): string[] {
  return line.trim().split(/\s+/);
}
