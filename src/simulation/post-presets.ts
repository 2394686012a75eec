import { refuse } from "../basics/refuse.ts";

/** The counts that a simulated folksonomy aims at, and how its posts are spread. */
export interface PostSimulation {
  readonly posts: number;
  readonly users: number;
  readonly resources: number;
  readonly tags: number;
  readonly assignments: number;
  readonly topics: number;
  /** The standard deviation of ln(posts per user): 0 makes all users equally active. */
  readonly activitySpread: number;
  readonly publicationShare: number;
  readonly seed: number;
}

export const POST_PRESETS = {
  demo: {
    posts: 3_000,
    users: 120,
    resources: 700,
    tags: 360,
    assignments: 9_600,
    topics: 12,
    activitySpread: 0.9,
    publicationShare: 0.3,
    seed: 1,
  },
  /** BibSonomy in Kowald (2015), table 1. */
  paper: {
    posts: 400_983,
    users: 5_488,
    resources: 346_444,
    tags: 103_503,
    assignments: 1_479_970,
    topics: 240,
    activitySpread: 2.2,
    publicationShare: 0.3,
    seed: 1,
  },
  /** Delicious in the same table. */
  large: {
    posts: 1_416_151,
    users: 15_980,
    resources: 931_993,
    tags: 180_084,
    assignments: 4_107_107,
    topics: 480,
    activitySpread: 1.7,
    publicationShare: 0,
    seed: 1,
  },
  /** Users, posts and tags as in Niebler et al. (2016); the rest in the proportions of `paper`. */
  folktrails: {
    posts: 2_867_621,
    users: 17_932,
    resources: 2_480_000,
    tags: 204_309,
    assignments: 10_580_000,
    topics: 480,
    activitySpread: 2.2,
    publicationShare: 0.84,
    seed: 1,
  },
} as const satisfies Record<string, PostSimulation>;

/** A preset with all five counts multiplied. Ten times `large` has 41 million assignments. */
export function scaledSimulation(simulation: PostSimulation, factor: number): PostSimulation {
  const scaled = (count: number): number => Math.max(1, Math.round(count * factor));
  return {
    ...simulation,
    posts: scaled(simulation.posts),
    users: scaled(simulation.users),
    resources: scaled(simulation.resources),
    tags: scaled(simulation.tags),
    assignments: scaled(simulation.assignments),
    topics: Math.ceil(simulation.topics * Math.sqrt(factor)),
  };
}

/** Refuses counts that no folksonomy can have. */
export function checkSimulation(simulation: PostSimulation): void {
  for (const name of ["posts", "users", "resources", "tags", "assignments", "topics"] as const) {
    const count = simulation[name];
    if (Number.isInteger(count) && count >= 1) continue;
    refuse(`A simulation needs a whole number of ${name} from 1 up, not ${count}.`);
  }
  const { posts, users, resources, tags, assignments } = simulation;
  if (users > posts) refuse(`A simulation cannot give ${users} users a post each out of ${posts}.`);
  if (resources > posts)
    refuse(`A simulation cannot give ${resources} resources a post each out of ${posts}.`);
  if (posts > assignments)
    refuse(`A simulation cannot give ${posts} posts a tag each out of ${assignments}.`);
  if (tags > assignments)
    refuse(`A simulation cannot use ${tags} tags in ${assignments} assignments.`);
  if (posts > users * resources) {
    refuse(`A simulation cannot fit ${posts} posts on ${users} users × ${resources} resources.`);
  }
}
