import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";

/** A setting is a number within stated limits, both of which are allowed. */
export interface SettingRule {
  /** Its name for readers. Without one, they see the name that it has in code. */
  readonly title?: string;
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly isInteger?: boolean;
}

export type SettingRules<Name extends string = string> = Readonly<Record<Name, SettingRule>>;
export type SettingValues<Name extends string = string> = Readonly<Record<Name, number>>;
export type GivenSettings = Readonly<Record<string, number | null | undefined>>;

/** β: the weight of the user's side in a mix with the resource's side. */
export const beta: SettingRule = { title: "β", default: 0.5, min: 0, max: 1 };
/** d: the exponent of the power law of forgetting. */
export const decay: SettingRule = { title: "Decay d", default: 0.5, min: 0, max: 10 };
export const seed: SettingRule = {
  title: "Seed",
  default: 1,
  min: 0,
  max: 2 ** 31 - 1,
  isInteger: true,
};

/** Every setting of an algorithm, checked, with defaults for those not given. */
export function resolveSettings(
  algorithm: { readonly name: string; readonly settings: SettingRules },
  given: GivenSettings = {},
): SettingValues {
  const names = Object.keys(algorithm.settings);
  for (const [name, value] of Object.entries(given)) {
    // One seed may be given to all algorithms, including those that make no random choice.
    if (value == null || names.includes(name) || name === "seed") continue;
    const known = names.length > 0 ? `Its settings are: ${names.join(", ")}.` : "It has none.";
    throw new FolkscopeError(
      "BAD_USER_INPUT",
      `${algorithm.name} has no setting "${name}".${didYouMean(name, names)} ${known}`,
    );
  }
  return Object.fromEntries(
    Object.entries(algorithm.settings).map(([name, rule]) => [
      name,
      checked(`${name} of ${algorithm.name}`, given[name] ?? rule.default, rule),
    ]),
  );
}

function checked(name: string, value: number, { min, max, isInteger }: SettingRule): number {
  const isNumber = isInteger ? Number.isInteger(value) : Number.isFinite(value);
  if (isNumber && value >= min && value <= max) return value;
  throw new FolkscopeError(
    "BAD_USER_INPUT",
    `The setting ${name} must be a ${isInteger ? "whole " : ""}number from ${min} to ${max}, ` +
      `but is ${value}.`,
  );
}
