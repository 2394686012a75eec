import { didYouMean } from "../basics/did-you-mean.ts";
import { FolkscopeError } from "../basics/errors.ts";
import { UNKNOWN } from "../folksonomy/names.ts";
import { normalizeName } from "../folksonomy/normalize-name.ts";
import { NO_STEP } from "./navigation.ts";
import type { PageType } from "./page-key.ts";
import { NONE, PAGE_TYPES } from "./pages.ts";
import { attributeReader, byVisitor, findAttribute, needsTraits, SUBSETS } from "./subsets.ts";
import type { Condition, Population, TrailSubset } from "./subsets.ts";

/** The transitions that meet every condition that is given. */
export interface TransitionFilter {
  readonly subset?: TrailSubset | null;
  /** Seconds since 1970: from this time on, and before that one. */
  readonly from?: number | null;
  readonly before?: number | null;
  readonly sourceTypes?: readonly PageType[] | null;
  readonly targetTypes?: readonly PageType[] | null;
  /** The transition's number in its trail, from 1. */
  readonly step?: { readonly min?: number | null; readonly max?: number | null } | null;
  /** A clickstream's types, such as `link`. */
  readonly linkTypes?: readonly string[] | null;
  readonly visitors?: readonly string[] | null;
  readonly attribute?: AttributeFilter | null;
  readonly and?: readonly TransitionFilter[] | null;
  readonly or?: readonly TransitionFilter[] | null;
  readonly not?: TransitionFilter | null;
}

/** Visitors who have the attribute, with one of the values and within the bounds, if given. */
export interface AttributeFilter {
  readonly name: string;
  readonly values?: readonly string[] | null;
  readonly atLeast?: number | null;
  readonly atMost?: number | null;
}

const MAX_FILTER_PARTS = 50;

export function checkFilter(filter: TransitionFilter): TransitionFilter {
  const { length } = partsOf(filter);
  if (length <= MAX_FILTER_PARTS) return filter;
  const message = `A filter of transitions may have at most ${MAX_FILTER_PARTS} parts, not ${length}.`;
  throw new FolkscopeError("LIMIT_EXCEEDED", message);
}

export function filterNeedsTraits(filter: TransitionFilter): boolean {
  return partsOf(filter).some(({ subset }) => subset && needsTraits(subset));
}

export function transitionTest(
  population: Population,
  filter: TransitionFilter,
): Condition["holds"] {
  const tests = conditionsOf(population, filter).map(({ holds }) => holds);
  return tests.length === 1 ? tests[0] : (transition) => tests.every((test) => test(transition));
}

/** Says why no transition passes a filter. */
export function whyNonePasses(population: Population, filter: TransitionFilter): string {
  const neverHolds = ({ holds }: Condition): boolean =>
    !population.trails.transitions.link.some((_, transition) => holds(transition));
  const cause = conditionsOf(population, filter).find(neverHolds)?.ifNever;
  return cause ?? "none meets all its conditions at once";
}

/** The filter and all those inside it. */
function partsOf(filter: TransitionFilter): TransitionFilter[] {
  const inner = [...(filter.and ?? []), ...(filter.or ?? []), ...(filter.not ? [filter.not] : [])];
  return [filter, ...inner.flatMap(partsOf)];
}

function conditionsOf(population: Population, filter: TransitionFilter): Condition[] {
  const { subset, from, before, sourceTypes, targetTypes, visitors, attribute, or, not } = filter;
  const conditions = (filter.and ?? []).flatMap((part) => conditionsOf(population, part));
  if (subset) conditions.push(SUBSETS[subset](population));
  if (from != null || before != null) {
    conditions.push(during(population, from ?? -Infinity, before ?? Infinity));
  }
  if (sourceTypes) conditions.push(ofTypes(population, "source", sourceTypes));
  if (targetTypes) conditions.push(ofTypes(population, "target", targetTypes));
  if (filter.step) conditions.push(atSteps(population, filter.step));
  if (filter.linkTypes) conditions.push(ofLinkTypes(population, filter.linkTypes));
  if (visitors) conditions.push(madeBy(population, visitors));
  if (attribute) conditions.push(withAttribute(population, attribute));
  if (or) {
    const tests = or.map((part) => transitionTest(population, part));
    const holds = (transition: number): boolean => tests.some((test) => test(transition));
    conditions.push({ holds, ifNever: 'none meets any condition under "or"' });
  }
  if (not) {
    const test = transitionTest(population, not);
    const holds = (transition: number): boolean => !test(transition);
    conditions.push({ holds, ifNever: 'all meet the condition under "not"' });
  }
  return conditions;
}

function during({ trails }: Population, from: number, before: number): Condition {
  const { time } = trails.transitions;
  return {
    holds: (transition) => time[transition] >= from && time[transition] < before,
    ifNever: time.every(Number.isNaN) ? "these trails have no times" : "none is in this time range",
  };
}

function ofTypes(
  { trails: { states, links, transitions } }: Population,
  end: "source" | "target",
  types: readonly PageType[],
): Condition {
  const state = end === "source" ? links.source : links.values;
  const isWanted = PAGE_TYPES.map((type) => types.includes(type));
  return {
    holds: (transition) => isWanted[states.pages.type[state[transitions.link[transition]]]],
    ifNever: `no ${end} page has one of the types [${types.join(", ")}]`,
  };
}

function atSteps({ trails }: Population, range: NonNullable<TransitionFilter["step"]>): Condition {
  const { step } = trails.transitions;
  if (step.every((number) => number === NO_STEP)) {
    const message = "These transitions have no steps, since they are counted or have no visitor.";
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const [first, last] = [Math.max(1, range.min ?? 1), range.max ?? Infinity];
  return {
    holds: (transition) => step[transition] >= first && step[transition] <= last,
    ifNever: "no trail has such a step",
  };
}

function ofLinkTypes({ trails }: Population, wanted: readonly string[]): Condition {
  const { linkType, linkTypes } = trails.transitions;
  const unknown = wanted.find((type) => !linkTypes.includes(type.toLowerCase()));
  if (unknown !== undefined) {
    const list = linkTypes.length > 0 ? `There are: ${linkTypes.join(", ")}.` : "None has a type.";
    const message = `No transition has the type ${JSON.stringify(unknown)}. ${list}`;
    throw new FolkscopeError("NOT_FOUND", message);
  }
  const isWanted = linkTypes.map((type) => wanted.some((given) => given.toLowerCase() === type));
  return {
    holds: (transition) => linkType[transition] !== NONE && isWanted[linkType[transition]],
    ifNever: `none has one of the types [${wanted.join(", ")}]`,
  };
}

function madeBy(population: Population, names: readonly string[]): Condition {
  const { users } = population.folksonomy;
  const ids = names.map((name) => users.idOf(normalizeName(name)));
  if (ids.includes(UNKNOWN)) {
    const unknown = names[ids.indexOf(UNKNOWN)];
    throw new FolkscopeError("NOT_FOUND", `This data set has no user ${JSON.stringify(unknown)}.`);
  }
  const chosen = new Set(ids);
  return byVisitor(population, (user) => chosen.has(user), "these visitors made none");
}

function withAttribute(population: Population, filter: AttributeFilter): Condition {
  const { name, values, atLeast, atMost } = filter;
  const attribute = findAttribute(population, name);
  if (!attribute) {
    const known = [...population.attributes.keys()];
    const list = known.length > 0 ? ` There are: ${known.join(", ")}.` : " Import a user table.";
    const message = `No user has the attribute ${JSON.stringify(name)}.`;
    throw new FolkscopeError("NOT_FOUND", message + (didYouMean(name, known) || list));
  }
  const valueOf = attributeReader(attribute);
  const wanted = values && new Set(values.map((value) => normalizeName(value).toLowerCase()));
  const passes = (user: number): boolean => {
    const value = valueOf(user);
    if (value === "" || wanted?.has(value) === false) return false;
    return (
      (atLeast == null || Number(value) >= atLeast) && (atMost == null || Number(value) <= atMost)
    );
  };
  return byVisitor(population, passes, `no visitor has such a value for "${name}"`);
}
