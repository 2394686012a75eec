// Pages' attributes, state by state, in the forms that hypotheses need.
import { refuse } from "../../basics/refuse.ts";
import { shared } from "../../basics/shared-arrays.ts";
import { LATITUDE, LONGITUDE, numberIn, PageAttribute, TEXT, TITLE } from "../page-attributes.ts";
import type { StateIndex } from "../state-space.ts";
import type { States } from "../states.ts";

/** For each state: its one value of the attribute, a number from `least` to `most`; NaN if it has none. */
export function numbersOfStates(
  name: string,
  least: number,
  most: number,
): StateIndex<Float64Array> {
  const range = most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
  return {
    name: `values of ${name} ${range}`,
    build({ states: { attributes, pageOfState } }) {
      const attribute = new PageAttribute(attributes, name);
      const numbers = shared(Float64Array, pageOfState.length);
      pageOfState.forEach((page, state) => {
        const values = attribute.valuesOf(page);
        const number = (numbers[state] = values.length === 1 ? numberIn(values[0]) : NaN);
        if (values.length === 0 || (number >= least && number <= most)) return;
        const found = values.slice(0, 3).map((value) => JSON.stringify(value.slice(0, 40)));
        const message = `The attribute "${name}" must be one number ${range} here, but a page has ${found.join(" and ")}.`;
        refuse(message);
      });
      return numbers;
    },
  };
}

const SAMPLED_STATES = 1000;
/** Longer values are taken for texts, and shorter ones for labels. */
const WORDS_IN_TEXT = 5;

/** The attributes whose values, in a sample of the states, look like this. */
export function attributesLike(states: States, wanted: "numbers" | "texts" | "labels"): string[] {
  const stride = Math.ceil(states.pageOfState.length / SAMPLED_STATES);
  const sample = Array.from(states.pageOfState.filter((_, state) => state % stride === 0));
  return states.attributes.names.filter((name) => {
    const attribute = new PageAttribute(states.attributes, name);
    const byPage = sample.map((page) => attribute.valuesOf(page));
    const values = byPage.flat();
    if (values.length === 0 || name === LATITUDE || name === LONGITUDE) return false;
    const isCounted = byPage.every(
      (own) => own.length <= 1 && own.every((one) => numberIn(one) >= 0),
    );
    if (isCounted) return wanted === "numbers";
    const isLong = (value: string): boolean =>
      value.split(" ", WORDS_IN_TEXT).length === WORDS_IN_TEXT;
    if (name === TEXT || name === TITLE || 2 * values.filter(isLong).length > values.length) {
      return wanted === "texts";
    }
    return wanted === "labels" && new Set(values).size < values.length;
  });
}
