import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names } from "../folksonomy/names.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import type { UserAttribute } from "./navigation.ts";
import { NONE } from "./pages.ts";
import type { TrailSettings } from "./settings.ts";
import type { Trails } from "./trails.ts";
import { isInClass, TAGGER_CLASSES, USER_CLASSES } from "./user-traits.ts";
import type { TaggerClass, UserTraits } from "./user-traits.ts";
import { isUser } from "./visitor-ids.ts";

/** Everything that a subset can be defined by. */
export interface Population {
  readonly folksonomy: Folksonomy;
  readonly trails: Trails;
  readonly attributes: ReadonlyMap<string, UserAttribute>;
  readonly settings: TrailSettings;
  /** Needed only for the subsets that `needsTraits` names. */
  readonly traits?: UserTraits;
}

export interface Condition {
  readonly holds: (transition: number) => boolean;
  /** What to tell the user if it holds for no transition. */
  readonly ifNever: string;
}

/** The subsets of FolkTrails, section 6.2. Anonymous visitors are in the first only. */
export const SUBSETS = {
  OVERALL: (): Condition => ({ holds: () => true, ifNever: "there are none at all" }),
  INSIDE: (population) => owning(population, 2, "no visitor moved between two of their own pages"),
  OUTSIDE: (population) => owning(population, 0, "no logged-in visitor moved among others' pages"),
  MALE: (population) => gender(population, ["male", "m", "man"]),
  FEMALE: (population) => gender(population, ["female", "f", "woman"]),
  NEUTRAL: (population) => gender(population, ["neutral", "unknown", "none", ""]),
  SHORT_TERM: (population) => usage(population, "SHORT_TERM"),
  LONG_TERM: (population) => usage(population, "LONG_TERM"),
  CATEGORIZERS: (population) => taggers(population, "CATEGORIZERS"),
  DESCRIBERS: (population) => taggers(population, "DESCRIBERS"),
  SPECIALISTS: (population) => taggers(population, "SPECIALISTS"),
  GENERALISTS: (population) => taggers(population, "GENERALISTS"),
} satisfies Record<string, (population: Population) => Condition>;

export type TrailSubset = keyof typeof SUBSETS;

export const TRAIL_SUBSETS = Object.keys(SUBSETS) as TrailSubset[];

/** Such as `short-term`. */
export function subsetName(subset: TrailSubset): string {
  return subset.toLowerCase().replace("_", "-");
}

export function needsTraits(subset: TrailSubset): boolean {
  return USER_CLASSES.some((name) => name === subset);
}

/** The transitions of the logged-in visitors who pass a test. */
export function byVisitor(
  { folksonomy, trails }: Population,
  passes: (user: number) => boolean,
  ifNever: string,
): Condition {
  const isMember = new Uint8Array(folksonomy.users.size).map((_, user) => Number(passes(user)));
  const { visitor } = trails.transitions;
  return {
    holds: (transition) =>
      isUser(folksonomy, visitor[transition]) && isMember[visitor[transition]] === 1,
    ifNever,
  };
}

/** A user's value of an attribute, in lower case; empty if they have none. */
export function attributeReader(attribute: UserAttribute | undefined): (user: number) => string {
  if (!attribute) return () => "";
  const values = new Names(attribute.values);
  return (user) => {
    const value = attribute.valueOfUser.at(user) ?? NONE;
    return value === NONE ? "" : normalizeName(values.nameOf(value)).toLowerCase();
  };
}

export function findAttribute({ attributes }: Population, name: string): UserAttribute | undefined {
  const spelling = [...attributes.keys()].find((key) => key.toLowerCase() === name.toLowerCase());
  return attributes.get(name) ?? attributes.get(spelling ?? name);
}

function owning({ folksonomy, trails }: Population, ownPages: 0 | 2, ifNever: string): Condition {
  const { link, visitor } = trails.transitions;
  const { source, values: target } = trails.links;
  const { owner } = trails.states.pages;
  const holds = (transition: number): boolean => {
    if (!isUser(folksonomy, visitor[transition])) return false;
    const ownsSource = owner[source[link[transition]]] === visitor[transition];
    const ownsTarget = owner[target[link[transition]]] === visitor[transition];
    return Number(ownsSource) + Number(ownsTarget) === ownPages;
  };
  return { holds, ifNever };
}

function gender(population: Population, spellings: readonly string[]): Condition {
  const attribute = findAttribute(population, "gender");
  const genderOf = attributeReader(attribute);
  const ifNever = attribute
    ? `no visitor's gender is one of ${spellings.map((text) => `"${text}"`).join(", ")}`
    : 'no visitor has a gender. Import a user table with a "gender" column';
  return byVisitor(population, (user) => spellings.includes(genderOf(user)), ifNever);
}

function usage(population: Population, name: "SHORT_TERM" | "LONG_TERM"): Condition {
  const [traits, settings] = [population.traits!, population.settings];
  const span = `${name === "SHORT_TERM" ? "less than" : "at least"} ${settings.longTermDays} days`;
  const ifNever = traits.usageDays.every(Number.isNaN)
    ? "no logged-in visitor's transitions have times"
    : `no visitor's first and last transitions are ${span} apart`;
  return byVisitor(population, (user) => isInClass(traits, settings, user, name), ifNever);
}

function taggers(population: Population, name: TaggerClass): Condition {
  const [traits, settings] = [population.traits!, population.settings];
  const [measure, end] = TAGGER_CLASSES[name];
  const { rankedUsers } = traits[measure];
  const ifNever =
    rankedUsers === 0
      ? "tagger classes rest on posts, and this data set has none"
      : `no visitor is in the ${end} ${settings.classShare} of ${rankedUsers} users by ${measure}`;
  return byVisitor(population, (user) => isInClass(traits, settings, user, name), ifNever);
}
