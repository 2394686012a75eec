import { setImmediate } from "node:timers/promises";

/** In values of an answer. This many take graphql-js about ten milliseconds. */
const WORK_PER_SLICE = 2000;

/** Slices of all operations stand in one line, and each turn of the event loop runs one. */
let lastSlice: Promise<void> = Promise.resolve();

/** Cuts a large operation into slices, so that the event loop serves other requests in between. */
export class Pacer {
  private readonly mayGoOn: () => boolean;
  /** A stack, so that a part of the answer is finished, and its promises freed, before the next begins. */
  private readonly waiting: (() => void)[] = [];
  private deferred: (() => void)[] = [];
  private isInLine = false;
  private work = 0;

  constructor(mayGoOn: () => boolean) {
    this.mayGoOn = mayGoOn;
  }

  /** The steps that start a slice take half of it, and what lies inside their objects the rest. */
  get isSpent(): boolean {
    return this.work >= 2 * WORK_PER_SLICE;
  }

  spend(work: number): void {
    this.work += work;
  }

  /** Takes a step in a later slice. */
  defer<T>(step: () => T): Promise<T> {
    if (!this.isInLine) this.joinLine();
    return new Promise((resolve, reject) => {
      this.deferred.push(() => {
        try {
          resolve(step());
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  private joinLine(): void {
    this.isInLine = true;
    lastSlice = lastSlice.then(() => setImmediate()).then(() => this.runSlice());
  }

  private runSlice(): void {
    if (!this.mayGoOn()) return;
    for (const step of this.deferred.reverse()) this.waiting.push(step);
    [this.deferred, this.work] = [[], 0];
    while (this.work < WORK_PER_SLICE && this.waiting.length > 0) this.waiting.pop()?.();
    if (this.waiting.length + this.deferred.length > 0) this.joinLine();
    else this.isInLine = false;
  }
}
