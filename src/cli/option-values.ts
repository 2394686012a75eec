import { InvalidArgumentError } from "commander";

/** `time-cut` is the schema's `TIME_CUT`. */
export function enumValue(name: string): string {
  return name.toUpperCase().replaceAll("-", "_");
}

export function number(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a number.`);
}
