import type { Format } from "../format.ts";
import { linesOf } from "../reading/lines.ts";
import { stemOf } from "../reading/source-file.ts";
import type { RequestRecord } from "../records.ts";
import { namedPage } from "./named-page.ts";

/** Signs of prose, markup or a table, none of which is a list of states. */
const NO_STATES = /[\0"<>{}=|]|::|[,;](?!_)|[.:!?](?:\s|$)/;
const TIME = /^(?:\d{9,}|\d{4}-\d\d-\d\d.*)$/;

/** One trail a line, its states separated by white space, as HypTrails and PathTools read them. */
export const trailList: Format = {
  name: "trails",
  isLastResort: true,
  recognises({ lines }) {
    const trails = lines.filter(isTrail);
    if (5 * trails.filter((line) => NO_STATES.test(line)).length > trails.length) return false;
    const rows = trails.map(statesOf);
    if (rows.length === 0 || rows.at(-1)?.some((state) => TIME.test(state))) return false;
    // In a table with no header, each column has values of its own.
    const positions = new Map<string, number>();
    const changesPlace = (state: string, position: number): boolean => {
      if (!positions.has(state)) positions.set(state, position);
      return positions.get(state) !== position;
    };
    const isTable = trails.every(
      (line) => line.includes("\t") && line.split("\t").length === rows[0].length,
    );
    return !isTable && rows.some((states) => states.some(changesPlace));
  },
  read(reading) {
    let trailCount = 0;
    return reading.each(linesOf(reading.text(), isTrail), (line) => {
      // Each trail has a visitor of its own, so that whole trails are resampled and recognised.
      const user = `${stemOf(reading.file)} ${++trailCount}`;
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

/** A name may start with an encoded letter, as `%C3%85land` does. */
function isTrail(line: string): boolean {
  return !/^\s*(?:#|%(?![\dA-F]{2}%[\dA-F]{2}))/.test(line);
}

function statesOf(line: string): string[] {
  return line.trim().split(/\s+/);
}
