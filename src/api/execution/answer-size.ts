import type { FolkscopeError } from "../../basics/errors.ts";
import type { Client } from "../context.ts";
import { LIMITS, pastLimit } from "../limits/limits.ts";

/** Smaller answers are not worth adding up for their client. */
const LARGE_SHARE = 0.01;

/** By client: its large answers that are in memory, in units of the largest that is allowed. */
const heldBy = new Map<string, number>();

/** What one answer has grown to. */
export class AnswerSize {
  private readonly client: Client;
  private values = 0;
  private bytes = 0;
  private held = 0;

  constructor(client: Client) {
    this.client = client;
  }

  /** Gives the refusal, once the answer or all of its client's answers are too large. */
  add(values: number, bytes: number): FolkscopeError | undefined {
    this.values += values;
    this.bytes += bytes;
    const share = Math.max(this.values / LIMITS.answerValues, this.bytes / LIMITS.answerBytes);
    if (share < this.held + LARGE_SHARE && share <= 1) return undefined;
    const remedy = "Ask for smaller pages or fewer fields, or use an export.";
    if (this.values > LIMITS.answerValues)
      return pastLimit("The number of values in the answer", LIMITS.answerValues, remedy);
    if (this.bytes > LIMITS.answerBytes)
      return pastLimit("The answer's size in bytes", LIMITS.answerBytes, remedy);
    if (this.hold(share) <= LIMITS.largestAnswersAtOnce) return undefined;
    const subject = "The size of this client's unsent answers, counted in largest answers,";
    return pastLimit(subject, LIMITS.largestAnswersAtOnce, "Send fewer requests at once.");
  }

  /** An answer that was given up is gone at once. One that is sent stays until its client has read it. */
  release(isSent: boolean): void {
    if (this.held === 0) return;
    if (isSent && this.client.afterSending) this.client.afterSending(() => this.hold(0));
    else this.hold(0);
  }

  private hold(share: number): number {
    const { name } = this.client;
    const total = (heldBy.get(name) ?? 0) + share - this.held;
    this.held = share;
    if (total < LARGE_SHARE / 2) heldBy.delete(name);
    else heldBy.set(name, total);
    return total;
  }
}
