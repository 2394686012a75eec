import { closest, distance } from "fastest-levenshtein";

/** A sentence that suggests the nearest name, with a leading space, or nothing if none is near. */
export function didYouMean(given: string, names: readonly string[]): string {
  if (names.length === 0) return "";
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = closest(given.toLowerCase(), lowered);
  const isNear = distance(given.toLowerCase(), nearest) <= 1 + Math.floor(nearest.length / 3);
  return isNear ? ` Did you mean "${names[lowered.indexOf(nearest)]}"?` : "";
}
