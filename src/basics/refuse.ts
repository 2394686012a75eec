// Checks of what a user gave. Each throws BAD_USER_INPUT.
import { didYouMean } from "./did-you-mean.ts";
import { FolkscopeError } from "./errors.ts";

export function refuse(message: string): never {
  throw new FolkscopeError("BAD_USER_INPUT", message);
}

export function refuseUnless(isFine: boolean, message: string): asserts isFine {
  if (!isFine) refuse(message);
}

export function requireCount(name: string, value: number): void {
  const isCount = Number.isInteger(value) && value >= 1;
  refuseUnless(isCount, `${name} must be a whole number from 1 up, but is ${value}.`);
}

export function requireOneOf(kind: string, name: string, names: readonly string[]): void {
  if (names.includes(name)) return;
  const advice = `${didYouMean(name, names)} Choose from: ${names.join(", ")}.`;
  refuse(`There is no ${kind} "${name}".${advice}`);
}
