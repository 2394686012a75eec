import { checkStorable, type TextKind } from "../../formats/storable.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { Dictionary } from "./dictionary.ts";

const ROWS_PER_STATEMENT = 100_000;

/** A table of names, and how the facts that it keeps beside them are written. */
export interface NameTable<Facts> {
  readonly table: "users" | "tags" | "resources";
  readonly nameColumn: string;
  readonly kind: TextKind;
  readonly counter: "nextUserId" | "nextTagId" | "nextResourceId";
  readonly factColumns: readonly string[];
  copyFacts(rows: CopyRows, facts: Facts | undefined): void;
  updateFacts(change: DatasetChange, facts: [id: number, facts: Facts][]): Promise<void>;
}

/** Users, tags or resources are written last, once each, when their counts and facts are final. */
export class NameWriter<Facts> extends Dictionary {
  readonly facts = new Map<number, Facts>();
  private readonly change: DatasetChange;
  private readonly names: NameTable<Facts>;
  private readonly postsOfNew: number[] = [];
  private readonly postsAddedToStored = new Map<number, number>();

  constructor(change: DatasetChange, names: NameTable<Facts>) {
    const find = `SELECT name, (SELECT id FROM ${names.table} stored
      WHERE dataset_id = $1 AND stored.${names.nameColumn} = sought.name) FROM unnest($2::text[]) sought (name)`;
    super(
      change.dataset[names.counter],
      async (sought) => {
        const found = await change.client.query<{ name: string; id: number }>(find, [
          change.dataset.id,
          sought,
        ]);
        return found.rows.filter(({ id }) => id !== null);
      },
      (name) => checkStorable(names.kind, name),
    );
    this.change = change;
    this.names = names;
  }

  countPost(id: number): void {
    const { postsOfNew, postsAddedToStored, firstNewId } = this;
    if (id < firstNewId) {
      postsAddedToStored.set(id, (postsAddedToStored.get(id) ?? 0) + 1);
      return;
    }
    while (postsOfNew.length <= id - firstNewId) postsOfNew.push(0);
    postsOfNew[id - firstNewId]++;
  }

  /** Whether a post written so far, or a stored one, could be this one's. */
  mayHavePosts(id: number): boolean {
    return id < this.firstNewId || this.postsOfNew[id - this.firstNewId] > 0;
  }

  async finish(): Promise<void> {
    const { change, names } = this;
    await this.copyNewNames();
    for (const counts of slices([...this.postsAddedToStored])) {
      await change.client.query(
        `UPDATE ${names.table} stored SET post_count = post_count + added.posts
         FROM unnest($2::int[], $3::int[]) added (id, posts)
         WHERE dataset_id = $1 AND stored.id = added.id`,
        [change.dataset.id, counts.map(([id]) => id), counts.map(([, posts]) => posts)],
      );
    }
    const factsOfStored = [...this.facts].filter(([id]) => id < this.firstNewId);
    for (const facts of slices(factsOfStored)) await names.updateFacts(change, facts);
  }

  private async copyNewNames(): Promise<void> {
    const { change, names } = this;
    const columns = ["dataset_id", "id", "post_count", names.nameColumn, ...names.factColumns];
    let id = this.firstNewId;
    for (const newNames of slices(this.newNames)) {
      const rows = new CopyRows(names.table, columns);
      for (const name of newNames) {
        const posts = this.postsOfNew[id - this.firstNewId] ?? 0;
        rows.row().integer(change.dataset.id).integer(id).integer(posts).text(name);
        names.copyFacts(rows, this.facts.get(id++));
      }
      await rows.copyTo(change.client);
      change.noteChange();
    }
    change.dataset[names.counter] = id;
  }
}

function* slices<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += ROWS_PER_STATEMENT) {
    yield items.slice(start, start + ROWS_PER_STATEMENT);
  }
}
