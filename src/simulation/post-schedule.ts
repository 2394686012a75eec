import type { Random } from "../basics/random.ts";
import type { PostSimulation } from "./post-presets.ts";

/** Simulated posts fall between the start of 2006 and the start of 2012, in seconds since 1970. */
export const SIMULATED_PERIOD = { start: 1_136_073_600, end: 1_325_376_000 } as const;

/** The chance that a post follows the user's previous one within minutes. */
const SAME_SITTING = 0.5;

export interface Slot {
  readonly user: number;
  readonly time: number;
}

interface Stay {
  readonly user: number;
  readonly leavesAt: number;
  time: number;
  postsLeft: number;
}

/** Log-normal counts that sum to `posts`, each from 1 up to what the resources leave room for. */
export function postsPerUser(simulation: PostSimulation, random: Random): number[] {
  const { posts, users, resources, activitySpread } = simulation;
  const most = Math.max(Math.ceil(posts / users), Math.ceil(resources / 5));
  const weights = Array.from({ length: users }, () => Math.exp(activitySpread * random.normal()));
  const weightSum = weights.reduce((sum, weight) => sum + weight);
  const counts = weights.map((weight) =>
    Math.min(most, 1 + Math.floor(((posts - users) * weight) / weightSum)),
  );
  // What rounding and the cap left over goes to the most active users who have room for it.
  let left = posts - counts.reduce((sum, count) => sum + count);
  for (const user of [...counts.keys()].sort((a, b) => counts[b] - counts[a])) {
    const extra = Math.min(left, most - counts[user]);
    counts[user] += extra;
    left -= extra;
  }
  return counts;
}

/** Who posts when, in time order. Users come and go, and those with many posts stay longer. */
export function* schedulePosts(counts: readonly number[], random: Random): Generator<Slot> {
  const { start, end } = SIMULATED_PERIOD;
  const stays = counts.map((postsLeft, user): Stay => {
    const length = (end - start) * random.next() ** (4 / Math.log2(1 + postsLeft));
    const time = start + (end - start - length) * random.next();
    return { user, time, leavesAt: time + length, postsLeft };
  });
  // A sorted array is a heap, with the user who posts next on top.
  const heap = stays.sort((left, right) => left.time - right.time);
  while (heap[0].postsLeft > 0) {
    const stay = heap[0];
    yield { user: stay.user, time: Math.floor(stay.time) };
    stay.time = --stay.postsLeft === 0 ? Infinity : stay.time + pause(stay, random);
    sinkTop(heap);
  }
}

function pause({ time, leavesAt, postsLeft }: Stay, random: Random): number {
  const sittingsLeft = Math.max(1, postsLeft * (1 - SAME_SITTING));
  // The earliest of that many uniform times.
  const untilNextSitting = (leavesAt - time) * (1 - random.next() ** (1 / sittingsLeft));
  if (random.next() >= SAME_SITTING) return untilNextSitting;
  return Math.min(untilNextSitting, 20 + 600 * random.next());
}

function sinkTop(heap: Stay[]): void {
  const top = heap[0];
  let place = 0;
  for (let child = 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && heap[child + 1].time < heap[child].time) child++;
    if (heap[child].time >= top.time) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = top;
}
