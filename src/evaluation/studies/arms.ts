import { createHash } from "node:crypto";
import type { RecommenderSpec } from "../../recommenders/registry.ts";
import { refuseUnless } from "../../basics/refuse.ts";

/** One recommender of an online study, for a share of the users in proportion to its weight. */
export interface Arm extends RecommenderSpec {
  readonly name: string;
  readonly weight: number;
}

const MAX_ARMS = 10;
const NAME = /^[\w.-]{1,100}$/;

export function checkStudy(study: string, arms: readonly Pick<Arm, "name" | "weight">[]): void {
  for (const name of [study, ...arms.map((arm) => arm.name)]) {
    const advice = 'Use 1 to 100 of the characters A–Z, a–z, 0–9, "_", "-" and ".".';
    refuseUnless(NAME.test(name), `${JSON.stringify(name)} cannot name a study or arm. ${advice}`);
  }
  refuseUnless(
    arms.length >= 2 && arms.length <= MAX_ARMS,
    `A study needs 2 to ${MAX_ARMS} arms, but has ${arms.length}.`,
  );
  for (const [index, { name, weight }] of arms.entries()) {
    const subject = `The arm ${JSON.stringify(name)}`;
    const isFirst = arms.findIndex((arm) => arm.name === name) === index;
    refuseUnless(isFirst, `${subject} occurs twice. Give each arm a name of its own.`);
    refuseUnless(weight >= 1, `${subject} needs a weight from 1 up, but has ${weight}.`);
  }
}

/**
 * The position of a user's arm, from the two names alone: the first four bytes of the SHA-256 of
 * "study\nuser" are a point on the line of the arms' weights. Each study divides the users anew.
 */
export function armOf(study: string, arms: readonly Pick<Arm, "weight">[], user: string): number {
  const point = createHash("sha256").update(`${study}\n${user}`).digest().readUInt32BE() / 2 ** 32;
  let rest = point * arms.reduce((sum, { weight }) => sum + weight, 0);
  return arms.findIndex(({ weight }) => (rest -= weight) < 0);
}
