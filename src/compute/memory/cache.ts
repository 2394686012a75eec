import { setMaxListeners } from "node:events";
import { LRUCache } from "lru-cache";
import { FolkscopeError } from "../../basics/errors.ts";
import type { Progress } from "../../basics/progress.ts";
import type { Caller } from "../workers.ts";
import { requireRoom, type MemoryEstimate } from "./memory-budget.ts";
import { sizeInMemory } from "./size-in-memory.ts";

interface Computation {
  readonly result: Promise<object>;
  readonly controller: AbortController;
  readonly waiting: Set<{ readonly progress: Progress }>;
}

/** A caller who ran out of time may ask again, so the computation that it waited for is not cancelled. */
export class OutOfTime extends FolkscopeError {}

/**
 * Evicting this share of the budget also empties the threads' caches. Smaller entries do not matter
 * there.
 */
const LARGE_SHARE = 0.01;

/** Snapshots, models and results within one memory budget. A key includes the data's version. */
export class Cache {
  private readonly kept: LRUCache<string, object>;
  private readonly running = new Map<string, Computation>();

  /**
   * `onFreed` is told the size of each entry that leaves, and whether it was a large one evicted
   * for room.
   */
  constructor(budgetBytes: number, onFreed?: (bytes: number, isLargeEviction: boolean) => void) {
    this.kept = new LRUCache({
      maxSize: budgetBytes,
      sizeCalculation: (value) => sizeInMemory(value),
      disposeAfter: (value, key, reason) => {
        // A revised snapshot shares most of its buffers with the one that it replaces.
        const stillKept = new Set<object>();
        sizeInMemory(this.kept.peek(key), stillKept);
        const bytes = sizeInMemory(value, stillKept);
        onFreed?.(bytes, reason === "evict" && bytes >= LARGE_SHARE * budgetBytes);
      },
    });
  }

  /** Refuses something too large to be cached, since every request would have to load it again. */
  requireRoom(estimate: MemoryEstimate): void {
    requireRoom(estimate, this.kept.maxSize, "FOLKSCOPE_CACHE_MB");
  }

  get budgetBytes(): number {
    return this.kept.maxSize;
  }

  get bytes(): number {
    return this.kept.calculatedSize;
  }

  get<T extends object>(key: string): T | undefined {
    return this.kept.get(key) as T | undefined;
  }

  set(key: string, value: object): void {
    this.kept.set(key, value);
  }

  /** Returns the cached value, or computes and caches it. */
  async remember<T extends object>(
    key: string,
    caller: Caller,
    compute: (caller: Caller) => Promise<T>,
  ): Promise<T> {
    return (
      this.get<T>(key) ??
      this.share(key, caller, async (everyone) => {
        const value = await compute(everyone);
        this.set(key, value);
        return value;
      })
    );
  }

  /** Callers of one key wait for one computation, which is cancelled when the last of them leaves. */
  async share<T extends object>(
    key: string,
    caller: Caller,
    compute: (caller: Caller) => Promise<T>,
  ): Promise<T> {
    const { signal, progress } = caller;
    signal.throwIfAborted();
    const computation = this.running.get(key) ?? this.start(key, caller, compute);
    const waiter = { progress };
    computation.waiting.add(waiter);
    const stopWaiting = (): void => {
      computation.waiting.delete(waiter);
      if (computation.waiting.size > 0) return;
      this.running.delete(key);
      if (signal.aborted) computation.controller.abort(signal.reason);
    };
    let leave = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        leave = (): void => reject(signal.reason);
        signal.addEventListener("abort", leave);
        (computation.result as Promise<T>).then(resolve, reject);
      });
    } finally {
      signal.removeEventListener("abort", leave);
      if (signal.reason instanceof OutOfTime) computation.result.then(stopWaiting, stopWaiting);
      else stopWaiting();
    }
  }

  private start(
    key: string,
    first: Caller,
    compute: (caller: Caller) => Promise<object>,
  ): Computation {
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const waiting: Computation["waiting"] = new Set();
    const progress: Progress = (step, share) =>
      waiting.forEach((waiter) => waiter.progress(step, share));
    const computation = {
      controller,
      waiting,
      result: compute({ signal: controller.signal, progress, share: first.share }),
    };
    this.running.set(key, computation);
    return computation;
  }
}
