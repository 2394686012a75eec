import { FolkscopeError } from "../basics/errors.ts";
import { Random } from "../basics/random.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import type { NamedRequest } from "../trails/build-navigation.ts";
import { everyState } from "../trails/hypotheses/belief.ts";
import { compileHypothesis } from "../trails/hypotheses/compile-hypothesis.ts";
import { parseExpression } from "../trails/hypotheses/parse-hypothesis.ts";
import { pageAttributes } from "../trails/page-attributes.ts";
import type { PageKey } from "../trails/page-key.ts";
import { NONE, pageAt, PageNames } from "../trails/pages.ts";
import { PAPER_SETTINGS } from "../trails/settings.ts";
import { StateSpace } from "../trails/state-space.ts";
import { selectStates } from "../trails/states.ts";
import { checkLogSimulation, type LogSimulation } from "./log-presets.ts";
import { SIMULATED_PERIOD } from "./post-schedule.ts";
import { samplePages } from "./sample-pages.ts";
import { TargetSampler } from "./target-sampler.ts";

/** Chances. The first two follow the proportions in Niebler et al. (2016). */
const STARTS_ON_OWN_PAGE = 0.85;
const GENDERS = { male: 0.4, female: 0.1 };
const LEAVES_AFTER_CLICK = 0.12;
const IS_SHORT_TERM_VISITOR = 0.5;
const IS_FOLLOWED_BY_NOISE = 0.08;

const SHORT_TERM_SECONDS = 60 * 86_400;

/** Requests that are no transitions, one kind for each of the funnel's filters that a log decides. */
const NOISE: readonly Partial<NamedRequest>[] = [
  { method: "POST" },
  { status: 302 },
  { status: 404 },
  { user: undefined },
  { referer: "none" },
  { referer: "external" },
  { target: "other" },
];

/** Simulated requests, session by session in order of time, whose clicks follow a hypothesis. */
export function* simulateLog(
  folksonomy: Folksonomy,
  simulation: LogSimulation,
): Generator<NamedRequest> {
  checkLogSimulation(simulation);
  const random = new Random(simulation.seed);
  const space = sampleStates(folksonomy, simulation.states, random);
  const { pages } = space.states;
  const names = new PageNames(folksonomy, pages);
  const keys: PageKey[] = [];
  const keyOf = (state: number): PageKey => (keys[state] ??= names.keyOf(pageAt(pages, state)));

  const sessions = walk(space, simulation, random)
    .map((trail) => {
      const visitor = visitorOf(space, trail[0], random);
      return { trail, visitor, start: startOfSession(visitor, simulation.seed, random) };
    })
    .sort((left, right) => left.start - right.start);
  for (const { trail, visitor, start } of sessions) {
    const user = folksonomy.users.nameOf(visitor);
    for (let step = 1, time = start; step < trail.length; step++) {
      time += 5 + random.below(120);
      const [referer, target] = [keyOf(trail[step - 1]), keyOf(trail[step])];
      const click: NamedRequest = { user, time, method: "GET", status: 200, referer, target };
      yield click;
      if (random.next() >= IS_FOLLOWED_BY_NOISE) continue;
      yield { ...click, time: time + 1, ...NOISE[random.below(NOISE.length)] };
    }
  }
}

/** A simulated gender for half of the users. It has no effect on their navigation. */
export function simulateGenders({ users }: Folksonomy, seed: number): Map<string, string> {
  const random = new Random(seed, -1);
  const genders = new Map<string, string>();
  for (let user = 0; user < users.size; user++) {
    const draw = random.next();
    if (draw >= GENDERS.male + GENDERS.female) continue;
    genders.set(users.nameOf(user), draw < GENDERS.male ? "male" : "female");
  }
  return genders;
}

function sampleStates(folksonomy: Folksonomy, count: number, random: Random): StateSpace {
  const { minTagUses } = PAPER_SETTINGS;
  const pages = samplePages(folksonomy, count, minTagUses, random);
  if (pages.type.length === 0) {
    const message = "A log is simulated over posts, and needs a tag that is used at least twice.";
    throw new FolkscopeError("INSUFFICIENT_DATA", message);
  }
  const site = {
    pages,
    matrices: new Map(),
    pageAttributes: pageAttributes(pages.type.length, []),
  };
  const { states } = selectStates(
    folksonomy,
    site,
    pages.type.map(() => 1),
    minTagUses,
  );
  return new StateSpace(folksonomy, states);
}

/** Trails of states. They start on unvisited states just often enough to reach every one. */
function walk(space: StateSpace, simulation: LogSimulation, random: Random): number[][] {
  const hypothesis = compileHypothesis(space, parseExpression(simulation.hypothesis));
  const sampler = new TargetSampler(space, random);
  const unvisited = new Set(random.shuffle(everyState(space)));
  const nextUnvisited = unvisited.values();
  const earlierTargets = Array.from({ length: space.size }, (): number[] => []);
  const trails: number[][] = [];
  let trail: number[] = [];
  for (let left = simulation.transitions; left > 0; left--) {
    const mustExplore = random.next() * left < unvisited.size;
    if (mustExplore || trail.length === 0 || random.next() < LEAVES_AFTER_CLICK) {
      trails.push((trail = [nextUnvisited.next().value ?? random.below(space.size)]));
    }
    const source = trail[trail.length - 1];
    // A Pólya urn, which is the process that a Dirichlet prior describes.
    const earlier = earlierTargets[source];
    const repeats = random.next() * (1 + simulation.habit * earlier.length) > 1;
    const target = repeats
      ? earlier[random.below(earlier.length)]
      : sampler.draw(hypothesis, source);
    earlier.push(target);
    trail.push(target);
    unvisited.delete(source);
    unvisited.delete(target);
  }
  return trails;
}

function visitorOf({ states, folksonomy }: StateSpace, firstState: number, random: Random): number {
  const owner = states.pages.owner[firstState];
  if (owner !== NONE && random.next() < STARTS_ON_OWN_PAGE) return owner;
  return folksonomy.posts.user[random.below(folksonomy.postCount)];
}

/** A visitor comes either throughout the period, or within two months of it. */
function startOfSession(visitor: number, seed: number, random: Random): number {
  const { start, end } = SIMULATED_PERIOD;
  const habits = new Random(seed, visitor + 1);
  const span = habits.next() < IS_SHORT_TERM_VISITOR ? SHORT_TERM_SECONDS : end - start;
  return Math.floor(start + habits.next() * (end - start - span) + random.next() * span);
}
