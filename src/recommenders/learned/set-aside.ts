import type { Example } from "./trees/examples.ts";

/** Fewer examples grow too few trees to overfit, so all of them both train and calibrate. */
const MIN_EXAMPLES = 1000;
const EXAMPLES_PER_BLOCK = 50;
const SET_ASIDE_EVERY = 10;

export interface UsersExample extends Example {
  readonly user: number;
}

/**
 * Trees are too sure about the users that they grew on, so a tenth of the examples is set aside to
 * calibrate them. Cutting blocks keeps most users on one side, and still divides a single user's.
 */
export function setAside(
  examples: readonly UsersExample[],
): Record<"training" | "calibration", readonly Example[]> {
  if (examples.length < MIN_EXAMPLES) return { training: examples, calibration: examples };
  const byUser = new Map<number, Example[]>(examples.map(({ user }) => [user, []]));
  for (const example of examples) byUser.get(example.user)?.push(example);
  const ordered = [...byUser.values()].flat();
  const isSetAside = (index: number): boolean =>
    Math.floor(index / EXAMPLES_PER_BLOCK) % SET_ASIDE_EVERY === SET_ASIDE_EVERY / 2;
  return {
    training: ordered.filter((_, index) => !isSetAside(index)),
    calibration: ordered.filter((_, index) => isSetAside(index)),
  };
}
