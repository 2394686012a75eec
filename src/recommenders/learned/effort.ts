/** How much work training does. It depends on the size of the data set. */
export interface Effort {
  /** About how many of the users' latest posts are held out. */
  readonly latestPosts: number;
  /** The shares of all posts after which some are held out. */
  readonly cutShares: readonly number[];
  /** About the most posts that the context network and PITF visit in training. */
  readonly contextSteps: number;
  readonly pitfSteps: number;
  /** Multiplies how many candidates each signal proposes. */
  readonly breadth: number;
  readonly maxTrees: number;
}

/** Ready in seconds. Four times as many context steps ranked no better on validation splits. */
const SMALL: Effort = {
  latestPosts: 5000,
  cutShares: [0.75, 0.9],
  contextSteps: 100_000,
  pitfSteps: 0,
  breadth: 1,
  maxTrees: 300,
};

/** Each of these increases ranked better on validation splits of BibSonomy. */
const MEDIUM: Effort = {
  ...SMALL,
  latestPosts: 15_000,
  contextSteps: 300_000,
  pitfSteps: 900_000,
  breadth: 2,
  maxTrees: 900,
};

/** Each hold-out learns statistics from all posts, and so few context steps would miss most posts. */
const LARGE: Effort = { ...SMALL, cutShares: [0.75], contextSteps: 0 };

export function effortFor(postCount: number): Effort {
  if (postCount < 20_000) return SMALL;
  return postCount <= 200_000 ? MEDIUM : LARGE;
}
