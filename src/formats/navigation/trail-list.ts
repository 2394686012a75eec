import type { Format } from "../format.ts";
import { linesOf } from "../reading/lines.ts";
import type { RequestRecord } from "../records.ts";
import { namedPage } from "./named-page.ts";
import { looksLikeTrails } from "./trail-evidence.ts";

/** One trail a line, its states separated by white space, as HypTrails and PathTools read them. */
export const trailList: Format = {
  name: "trails",
  isLastResort: () => true,
  takes: () => ["userSample"],
  recognises({ lines }) {
    const trails = lines.filter(isTrail);
    return looksLikeTrails(trails, trails.map(stateSplitter(trails)));
  },
  read(reading) {
    const statesOf = stateSplitter(reading.sample.lines.filter(isTrail));
    let trailCount = 0;
    return reading.each(linesOf(reading.text(), isTrail), (line) => {
      // Each trail has a visitor of its own, so that whole trails are resampled.
      const user = `trail ${++trailCount}`;
      const fate = reading.records.fateOf(user, undefined);
      if (fate !== "kept") return fate;
      let referer: RequestRecord["referer"] = "none";
      for (const target of statesOf(line).map(namedPage)) {
        reading.records.add({ kind: "request", user, referer, target, trail: user });
        referer = target;
      }
      return fate;
    });
  },
};

/**
 * Comments start with # or %. A line that starts with an encoded letter, as `%C3%85land` does, is
 * none.
 */
function isTrail(line: string): boolean {
  return !/^\s*(?:#|%(?![\dA-F]{2}%[\dA-F]{2}))/.test(line);
}

/** Where tabs separate the states of every trail, a space belongs to a name such as `New York`. */
function stateSplitter(trails: readonly string[]): (line: string) => string[] {
  const has = (mark: string) => (line: string) => line.trim().includes(mark);
  const isTabbed = trails.some(has(" ")) && trails.filter(has(" ")).every(has("\t"));
  return (line) => line.trim().split(isTabbed ? /\t[\t ]*/ : /\s+/);
}
