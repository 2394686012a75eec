import { LRUCache } from "lru-cache";
import { FolkscopeError } from "../../basics/errors.ts";
import { memoized } from "../../basics/memoized.ts";
import { currentSnapshot, snapshotAtHand } from "../../compute/current-snapshot.ts";
import type { Snapshot } from "../../compute/snapshot.ts";
import { Folksonomy } from "../../folksonomy/folksonomy.ts";
import type { Database } from "../../store/database.ts";
import type { Dataset } from "../../store/datasets.ts";
import { surveyPosts, type PostSurvey } from "../../store/reading/post-survey.ts";
import type { Context } from "../context.ts";

/** A snapshot is loaded once the statements run without it have cost about as much as loading it will. */
const MIN_STATEMENTS = 200;
const POSTS_LOADED_PER_STATEMENT = 200;

/** A snapshot that is at least as new as the request. */
export interface InMemory {
  readonly folksonomy: Folksonomy;
  /** The survey of the same version's posts, once it has been made. */
  survey?: PostSurvey;
}

const inMemoryOf = memoized<InMemory, Snapshot>(({ data }) => ({
  folksonomy: new Folksonomy(data),
}));

/** Each request has its own `Dataset` object, so this asks the cache once for all names on a page. */
const byFoundDataset = new WeakMap<Dataset, InMemory>();

export function inMemory(context: Context, dataset: Dataset): InMemory | undefined {
  let memory = byFoundDataset.get(dataset);
  const snapshot = !memory && snapshotAtHand(context, dataset);
  if (snapshot) byFoundDataset.set(dataset, (memory = inMemoryOf(snapshot)));
  return memory;
}

/** For each data set: the statements run since its snapshot was last loaded, or −∞ while it is loading. */
const statementsIn = memoized<LRUCache<number, number>, Database["pool"]>(
  () => new LRUCache({ max: 1000 }),
);

/** Counts a statement about a data set. A server loads one that is read much, in the background. */
export function noteStatement(context: Context, dataset: Dataset): void {
  const { background, database, reportFault } = context;
  if (!background || inMemory(context, dataset)?.survey) return;
  const statements = statementsIn(database.pool);
  const count = (statements.get(dataset.id) ?? 0) + 1;
  const isDue = count >= MIN_STATEMENTS + dataset.nextPostId / POSTS_LOADED_PER_STATEMENT;
  statements.set(dataset.id, isDue ? -Infinity : count);
  if (!isDue) return;
  void load({ ...context, ...background, database: database.for({ pinned: undefined }) }, dataset)
    .catch((error) => error instanceof FolkscopeError || reportFault(error))
    .finally(() => statements.delete(dataset.id));
}

async function load(context: Context, dataset: Dataset): Promise<void> {
  const snapshot = await currentSnapshot(context, dataset);
  inMemoryOf(snapshot).survey ??= await surveyPosts(context, dataset, snapshot.version);
}
