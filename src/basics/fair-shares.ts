import { FolkscopeError } from "./errors.ts";

/** Says which client an operation belongs to. Operations are told apart by the identity of this object. */
export interface Share {
  readonly client: string;
}

interface Waiter {
  readonly start: () => void;
}

const MAX_WAITING = 4096;

/**
 * A fixed number of places, such as connections or threads. A client gets another only while it holds
 * fewer than are free. So it gets half of them at most, the next client half of the rest, and so on.
 */
export class FairShares {
  private free: number;
  private readonly perOperation: number;
  /** By operation, and by client's name. */
  private readonly held = new Map<Share | string, number>();
  private readonly waiting = new Map<Share, Set<Waiter>>();

  constructor(places: number, perOperation: number) {
    this.free = places;
    this.perOperation = perOperation;
  }

  get waitingCount(): number {
    let count = 0;
    for (const waiters of this.waiting.values()) count += waiters.size;
    return count;
  }

  /** Runs `work` once it has a place. It must not wait for a second one. */
  async run<T>(share: Share, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    if (this.mayStart(share)) this.hold(share, 1);
    else await this.wait(share, signal);
    try {
      return await work();
    } finally {
      this.hold(share, -1);
      this.startWaiters();
    }
  }

  private mayStart(share: Share): boolean {
    return this.heldBy(share.client) < this.free && this.heldBy(share) < this.perOperation;
  }

  private heldBy(holder: Share | string): number {
    return this.held.get(holder) ?? 0;
  }

  private hold(share: Share, change: number): void {
    this.free -= change;
    for (const holder of [share, share.client]) {
      const count = this.heldBy(holder) + change;
      if (count === 0) this.held.delete(holder);
      else this.held.set(holder, count);
    }
  }

  private wait(share: Share, signal: AbortSignal | undefined): Promise<void> {
    const waiters = this.waiting.get(share) ?? new Set();
    if (waiters.size >= MAX_WAITING) {
      const message = `One operation may have ${MAX_WAITING} statements or computations waiting. Ask for less.`;
      throw new FolkscopeError("LIMIT_EXCEEDED", message);
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        signal?.removeEventListener("abort", giveUp);
        waiters.delete(waiter);
        if (waiters.size === 0) this.waiting.delete(share);
      };
      const giveUp = (): void => (leave(), reject(signal?.reason));
      const waiter: Waiter = { start: () => (leave(), resolve()) };
      signal?.addEventListener("abort", giveUp);
      this.waiting.set(share, waiters.add(waiter));
    });
  }

  private startWaiters(): void {
    for (let share; (share = this.nextToStart());) {
      const waiters = this.waiting.get(share) as Set<Waiter>;
      // The operation moves to the back of the queue, so that a client's operations take turns.
      this.waiting.delete(share);
      this.waiting.set(share, waiters);
      this.hold(share, 1);
      const [first] = waiters;
      first.start();
    }
  }

  /** The longest waiting operation of the client that holds the fewest places. */
  private nextToStart(): Share | undefined {
    let next: Share | undefined;
    for (const share of this.waiting.keys()) {
      const holdsFewer = !next || this.heldBy(share.client) < this.heldBy(next.client);
      if (holdsFewer && this.mayStart(share)) next = share;
    }
    return next;
  }
}
