import { setImmediate } from "node:timers/promises";

/** In values of an answer. This many take graphql-js about ten milliseconds. */
const WORK_PER_SLICE = 2000;
/** A field that waits costs several promises. */
const WORK_PER_PROMISE = 4;
/** All fields that wait for one statement resume together, in one slice, so their number is limited. */
const MAX_WAITING_FIELDS = 10_000;

/** The slices of all operations wait in one queue, and each turn of the event loop runs one. */
let lastSlice: Promise<void> = Promise.resolve();

/** Cuts a large operation into slices, so that the event loop serves other requests in between. */
export class Pacer {
  private readonly mayGoOn: () => boolean;
  /** A stack, so that a part of the answer is finished, and its promises freed, before the next begins. */
  private readonly steps: (() => void)[] = [];
  private deferred: (() => void)[] = [];
  private isInLine = false;
  private work = 0;
  private waitingFields = 0;

  constructor(mayGoOn: () => boolean) {
    this.mayGoOn = mayGoOn;
  }

  /** Whether the slice is full. Deferred steps may use half of it, and the fields inside them the rest. */
  get isSpent(): boolean {
    return this.work >= 2 * WORK_PER_SLICE;
  }

  spend(work: number): void {
    this.work += work;
  }

  noteWaiting(): void {
    this.waitingFields++;
    this.work += WORK_PER_PROMISE;
  }

  noteSettled(): void {
    this.waitingFields--;
    if (!this.isInLine) this.joinLineIfDue();
  }

  /** Takes a step in a later slice. */
  defer<T>(step: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      this.deferred.push(() => {
        try {
          resolve(step());
        } catch (error) {
          reject(error);
        }
      });
      if (!this.isInLine) this.joinLineIfDue();
    });
  }

  private joinLineIfDue(): void {
    const hasSteps = this.steps.length + this.deferred.length > 0;
    this.isInLine = hasSteps && this.waitingFields < MAX_WAITING_FIELDS;
    if (this.isInLine) lastSlice = lastSlice.then(() => setImmediate()).then(() => this.runSlice());
  }

  private runSlice(): void {
    if (!this.mayGoOn()) return;
    for (const step of this.deferred.reverse()) this.steps.push(step);
    [this.deferred, this.work] = [[], 0];
    while (this.work < WORK_PER_SLICE && this.steps.length > 0) this.steps.pop()?.();
    this.joinLineIfDue();
  }
}
