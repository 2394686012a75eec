import { InvalidArgumentError } from "commander";

/** Parses an option that is a whole number within bounds. */
export function wholeNumber(least: number, most: number = 2 ** 31 - 1): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function jsonObject(text: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${(error as Error).message}.`);
  }
  if (value instanceof Object && !Array.isArray(value)) return value as Record<string, unknown>;
  throw new InvalidArgumentError("It must be a JSON object.");
}

/** Gathers the values of an option that may be given several times. */
export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `time-cut` is the schema's `TIME_CUT`. */
export function enumValue(name: string): string {
  return name.toUpperCase().replaceAll("-", "_");
}

export function number(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a number.`);
}
