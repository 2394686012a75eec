import { detached } from "../../basics/detached.ts";

const SHARDS = 16;

/** Finds which of these names are stored, and their ids. */
export type FindStored = (names: string[]) => Promise<{ name: string; id: number }[]>;

/** The ids of the names that a write meets: the stored id, or else the next free one. */
export class Dictionary {
  readonly firstNewId: number;
  readonly newNames: string[] = [];
  /** One Map holds at most 2²⁴ names, and the largest dumps have more. */
  private readonly shards = Array.from({ length: SHARDS }, () => new Map<string, number>());
  private readonly findStored: FindStored;
  private readonly check: (name: string) => void;
  private readonly sought = new Set<string>();

  constructor(
    firstNewId: number,
    findStored: FindStored,
    check: (name: string) => void = () => {},
  ) {
    this.firstNewId = firstNewId;
    this.findStored = findStored;
    this.check = check;
  }

  get nextId(): number {
    return this.firstNewId + this.newNames.length;
  }

  /** Names are sought, then loaded together, before `idOf` can tell a stored one from a new one. */
  seek(name: string): void {
    if (this.firstNewId === 0 || this.shardOf(name).has(name)) return;
    this.check(name);
    this.sought.add(name);
  }

  async loadSought(): Promise<void> {
    if (this.sought.size === 0) return;
    for (const { name, id } of await this.findStored([...this.sought])) {
      this.shardOf(name).set(name, id);
    }
    this.sought.clear();
  }

  idOf(name: string): number {
    const shard = this.shardOf(name);
    const known = shard.get(name);
    if (known !== undefined) return known;
    this.check(name);
    const kept = detached(name);
    shard.set(kept, this.nextId);
    return this.firstNewId + this.newNames.push(kept) - 1;
  }

  private shardOf(name: string): Map<string, number> {
    return this.shards[
      (name.charCodeAt(name.length - 1) + name.charCodeAt(name.length >> 1)) & (SHARDS - 1)
    ];
  }
}
