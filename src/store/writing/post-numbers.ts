import { Numbers } from "../../basics/off-heap/numbers.ts";
import { scramble } from "../../basics/random.ts";

/** Finds a post's id by its user and resource, while the posts' table has no index to ask. */
export class PostNumbers {
  private readonly users = new Numbers();
  private readonly resources = new Numbers();
  /** An open-addressing hash table of each id + 1. */
  private slots = new Int32Array(16);
  private size = 0;

  find(user: number, resource: number): number | undefined {
    const entry = this.slots[this.slotOf(user, resource)];
    return entry === 0 ? undefined : entry - 1;
  }

  add(user: number, resource: number, id: number): void {
    if (2 * ++this.size > this.slots.length) this.grow();
    this.users.set(id, user);
    this.resources.set(id, resource);
    this.slots[this.slotOf(user, resource)] = id + 1;
  }

  /** Where the post is, or else where it belongs. */
  private slotOf(user: number, resource: number): number {
    const { slots, users, resources } = this;
    const mask = slots.length - 1;
    let slot = scramble(scramble(user) + resource) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (resources.at(slots[slot] - 1) === resource && users.at(slots[slot] - 1) === user) break;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    for (const entry of old) {
      if (entry === 0) continue;
      this.slots[this.slotOf(this.users.at(entry - 1), this.resources.at(entry - 1))] = entry;
    }
  }
}
