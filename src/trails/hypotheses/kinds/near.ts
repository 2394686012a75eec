import { bisect } from "../../../basics/bisect.ts";
import { indexesWhere } from "../../../basics/indexes-where.ts";
import { LATITUDE, LONGITUDE } from "../../page-attributes.ts";
import type { HypothesisKind } from "../hypothesis-kind.ts";
import { ifNoAttribute } from "../obstacles.ts";
import { numbersOfStates } from "../state-attributes.ts";

const EARTH_RADIUS_KM = 6371;
const RADIANS = Math.PI / 180;

/** From so many standard deviations on, the belief is too small for a floating-point number. */
const LAST_DEVIATION = 38.7;

const LATITUDES = numbersOfStates(LATITUDE, -90, 90);
const LONGITUDES = numbersOfStates(LONGITUDE, -180, 360);

/** b(i, j) = exp(−d² / (2 · km²)) for their great-circle distance d, or 0 if one has no place */
export const near: HypothesisKind = {
  name: "near",
  takes: "number",
  describe: (km) => [
    `Within about ${km} km`,
    "Visitors go to pages about places that are close by.",
  ],
  obstacle: (states) => ifNoAttribute(states, LATITUDE) || ifNoAttribute(states, LONGITUDE),
  suggests: () => ["1", "100"],
  indexes: () => [LATITUDES, LONGITUDES],
  belief(space, { argument }) {
    const deviation = Number(argument) / EARTH_RADIUS_KM;
    const [latitude, longitude] = [LATITUDES, LONGITUDES].map((index) =>
      space.index(index).map((degrees) => degrees * RADIANS),
    );
    const cosine = latitude.map(Math.cos);
    const hasPlace = (state: number): boolean => !Number.isNaN(latitude[state] + longitude[state]);
    const fromSouth = indexesWhere(space.size, hasPlace).sort((a, b) => latitude[a] - latitude[b]);
    const southOf = (limit: number): number =>
      bisect(0, fromSouth.length, (index) => latitude[fromSouth[index]] < limit);
    // No place outside this band of latitudes is close enough to count.
    const width = LAST_DEVIATION * deviation + Number.EPSILON;
    const band = (source: number): [number, number] =>
      hasPlace(source)
        ? [southOf(latitude[source] - width), southOf(latitude[source] + width)]
        : [0, 0];
    return {
      kind: "basic",
      shape: { name: "sparse" },
      at(source, target) {
        const haversine =
          Math.sin((latitude[target] - latitude[source]) / 2) ** 2 +
          cosine[source] *
            cosine[target] *
            Math.sin((longitude[target] - longitude[source]) / 2) ** 2;
        const angle = 2 * Math.asin(Math.sqrt(Math.min(1, haversine)));
        return Math.exp(-((angle / deviation) ** 2) / 2) || 0;
      },
      targets: (source) => fromSouth.subarray(...band(source)),
      reach: (source) => band(source).reduce((start, end) => end - start),
      ceiling: () => 1,
    };
  },
};
