import { setImmediate } from "node:timers/promises";

/** In values of an answer. This many take graphql-js some tens of milliseconds. */
const WORK_PER_SLICE = 4000;

/** Slices of all operations stand in one line, and each turn of the event loop runs one. */
let lastSlice: Promise<void> = Promise.resolve();

interface Slice {
  work: number;
  readonly start: Promise<void>;
  readonly begin: () => void;
}

/** Cuts a large operation into slices, so that the event loop serves other requests in between. */
export class Pacer {
  private readonly mayGoOn: () => boolean;
  private readonly waiting: Slice[] = [];
  private work = 0;

  constructor(mayGoOn: () => boolean) {
    this.mayGoOn = mayGoOn;
  }

  /** Nothing if this work may start now. Otherwise it has to wait for the promise. */
  turnFor(work: number): Promise<void> | undefined {
    if (this.work < WORK_PER_SLICE) {
      this.work += work;
      return undefined;
    }
    let slice = this.waiting.at(-1);
    if (!slice || slice.work >= WORK_PER_SLICE) {
      let begin = (): void => {};
      const start = new Promise<void>((resolve) => (begin = resolve));
      if (this.waiting.push((slice = { work: 0, start, begin })) === 1) this.joinLine();
    }
    slice.work += work;
    return slice.start;
  }

  private joinLine(): void {
    lastSlice = lastSlice.then(() => setImmediate()).then(() => this.beginNext());
  }

  private beginNext(): void {
    if (!this.mayGoOn()) return;
    // What lies inside the slice's objects may start with them, up to as much again.
    this.work = 0;
    this.waiting.shift()?.begin();
    if (this.waiting.length > 0) this.joinLine();
  }
}
