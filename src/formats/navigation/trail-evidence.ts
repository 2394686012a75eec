import { hasIpAddress } from "./logs/log-entry.ts";

/** Signs of prose, markup or a table, none of which is a list of states. */
const NO_STATES = /[\0"<>{}=|]|::|[,;](?!_)|[.:!?](?:\s|$)/;
const TIME = /^\[?(?:\d{9,}|\d{4}[-/]\d\d[-/]\d\d.*|\d\d?:\d\d:\d\d.*)$/;
const NUMBER = /^-?[\d.]+$/;
const FUNCTION_WORDS = ["the", "of", "and", "to", "in", "for", "with", "is", "on"];

/** Of all visits, at least this share must be to states that stand at several positions. */
const MOVING_SHARE = 0.25;

/**
 * Any text can be cut at white space, so a file counts as trails only on evidence: the same states
 * come back at different positions, which the values in a table's columns do not.
 */
export function looksLikeTrails(lines: readonly string[], trails: readonly string[][]): boolean {
  const shareOf = <Item>(items: readonly Item[], fits: (item: Item) => boolean): number =>
    items.filter(fits).length / items.length;
  const visits = trails.flat();
  if (shareOf(lines, (line) => NO_STATES.test(line)) > 0.2) return false;
  if (shareOf(trails, (states) => states.some(isTimeOrAddress)) > 0.2) return false;
  if (FUNCTION_WORDS.filter((word) => visits.includes(word)).length >= 3) return false;

  const moving = movingStates(trails);
  if (isTable(lines, trails, moving)) return false;
  // If no first word comes back later in a line, those are users or ids, unless all lines share one.
  const starts = new Set(trails.map(([start]) => start));
  const startsAreStates = starts.size === 1 || [...starts].some((start) => moving.has(start));
  return startsAreStates && shareOf(visits, (state) => moving.has(state)) >= MOVING_SHARE;
}

function isTimeOrAddress(state: string): boolean {
  return TIME.test(state) || hasIpAddress(state);
}

function movingStates(trails: readonly string[][]): Set<string> {
  const firstPositions = new Map<string, number>();
  const moving = new Set<string>();
  for (const states of trails) {
    states.forEach((state, position) => {
      if (!firstPositions.has(state)) firstPositions.set(state, position);
      else if (firstPositions.get(state) !== position) moving.add(state);
    });
  }
  return moving;
}

/** Rows of one length that have tabs, a header, or a column of numbers. */
function isTable(
  lines: readonly string[],
  rows: readonly string[][],
  moving: ReadonlySet<string>,
): boolean {
  const tabs = lines.map((line) => line.split("\t").length - 1);
  const usualTabs = tabs.toSorted((left, right) => left - right)[tabs.length >> 1];
  if (usualTabs > 0 && tabs.filter((count) => count === usualTabs).length >= 0.9 * tabs.length) {
    return true;
  }
  const [first = [], ...others] = rows;
  if (others.length === 0 || others.some(({ length }) => length !== others[0].length)) return false;
  const later = new Set(others.flat());
  const hasHeader = !first.some((name) => later.has(name) || moving.has(name));
  const isRectangular = first.length === others[0].length;
  const hasNumbers = first.some((_, at) => rows.every((row) => NUMBER.test(row[at])));
  return isRectangular && (hasHeader || hasNumbers);
}
