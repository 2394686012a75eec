import { Numbering, UNNUMBERED } from "../../basics/off-heap/numbering.ts";
import { Numbers } from "../../basics/off-heap/numbers.ts";

/** Few enough to be garbage before the collector promotes them, and to keep a statement small. */
const ENTRIES_PER_STATEMENT = 20_000;

/** Finds which of these names are stored, and their ids. */
export type FindStored = (names: string[]) => Promise<Entry[]>;

export interface Entry {
  readonly name: string;
  readonly id: number;
}

/** The ids of the names that a write meets: the stored id, or else the next free one. */
export class Dictionary {
  readonly firstNewId: number;
  nextId: number;
  private readonly met = new Numbering();
  private readonly ids = new Numbers();
  private readonly findStored: FindStored;
  private readonly check: (name: string) => void;
  private readonly sought = new Set<string>();

  constructor(
    firstNewId: number,
    findStored: FindStored,
    check: (name: string) => void = () => {},
  ) {
    this.firstNewId = this.nextId = firstNewId;
    this.findStored = findStored;
    this.check = check;
  }

  /** Names are sought, then loaded together, before `idOf` can tell a stored one from a new one. */
  seek(name: string): void {
    if (this.firstNewId === 0 || this.met.has(name)) return;
    this.check(name);
    this.sought.add(name);
  }

  async loadSought(): Promise<void> {
    if (this.sought.size === 0) return;
    for (const { name, id } of await this.findStored([...this.sought])) {
      this.ids.set(this.met.add(name), id);
    }
    this.sought.clear();
  }

  idOf(name: string): number {
    const known = this.met.find(name);
    if (known !== UNNUMBERED) return this.idAt(known);
    this.check(name);
    const number = this.met.add(name);
    if (this.firstNewId > 0) this.ids.set(number, this.nextId);
    return this.nextId++;
  }

  /** The name of an id that was met. It is searched for, which is quick enough for a message. */
  nameOf(id: number): string {
    let number = 0;
    while (this.ids.at(number) !== id && number < this.met.size - 1) number++;
    return this.met.nameOf(number);
  }

  /** Every name that was met, in portions for one statement each. */
  *portions(): Generator<{ added: Entry[]; storedIds: number[] }> {
    const { met } = this;
    for (let start = 0; start < met.size; start += ENTRIES_PER_STATEMENT) {
      const added: Entry[] = [];
      const storedIds: number[] = [];
      const end = Math.min(met.size, start + ENTRIES_PER_STATEMENT);
      for (let number = start; number < end; number++) {
        const id = this.idAt(number);
        if (id < this.firstNewId) storedIds.push(id);
        else added.push({ name: met.nameOf(number), id });
      }
      yield { added, storedIds };
    }
  }

  /** Where nothing is stored, ids follow the order in which names were met. */
  private idAt(number: number): number {
    return this.firstNewId === 0 ? number : this.ids.at(number);
  }
}
