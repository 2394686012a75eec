import { Numbers } from "../../basics/off-heap/numbers.ts";
import { Texts } from "../../basics/off-heap/texts.ts";
import { checkStorable, type TextKind } from "../../formats/storable.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { tableOf } from "../partitions/table-of.ts";
import { queryAbout } from "../query-about.ts";
import { Dictionary, type Entry } from "./dictionary.ts";

/** A table of names, and how the facts that it keeps beside them are written. */
export interface NameTable<Facts> {
  readonly table: "users" | "tags" | "resources";
  readonly nameColumn: string;
  readonly kind: TextKind;
  readonly counter: "nextUserId" | "nextTagId" | "nextResourceId";
  readonly factColumns: readonly string[];
  /** Facts are plain JSON. Each one that is given later replaces the earlier one. */
  mergeFacts(earlier: Facts | undefined, later: Facts): Facts;
  copyFacts(rows: CopyRows, facts: Facts | undefined): void;
  updateFacts(change: DatasetChange, facts: [id: number, facts: Facts][]): Promise<void>;
}

/** Users, tags or resources are written last, once each, when their counts and facts are final. */
export class NameWriter<Facts> extends Dictionary {
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private readonly names: NameTable<Facts>;
  /** By id, and as JSON. */
  private readonly facts = new Texts();
  private readonly addedPosts = new Numbers();

  constructor(change: DatasetChange, partitions: NewPartitions, names: NameTable<Facts>) {
    // One array of ids is several times quicker to receive than a row for each.
    const find = `SELECT to_json(ARRAY(
      SELECT (SELECT id FROM ${tableOf(change.dataset, names.table)} stored
        WHERE dataset_id = $1 AND stored.${names.nameColumn} = sought.name)
      FROM unnest($2::text[]) WITH ORDINALITY sought (name, rank) ORDER BY rank)) AS ids`;
    super(
      change.dataset[names.counter],
      async (sought) => {
        const { rows } = await queryAbout<{ ids: (number | null)[] }>(
          change.client,
          sought.length,
          find,
          [change.dataset.id, sought],
        );
        return rows[0].ids.flatMap((id, index) => (id === null ? [] : { name: sought[index], id }));
      },
      (name) => checkStorable(names.kind, name),
    );
    this.change = change;
    this.partitions = partitions;
    this.names = names;
  }

  describe(id: number, facts: Facts): void {
    this.facts.set(id, JSON.stringify(this.names.mergeFacts(this.factsOf(id), facts)));
  }

  countPost(id: number): void {
    this.addedPosts.set(id, this.addedPosts.at(id) + 1);
  }

  /** Whether a post written so far, or a stored one, could be this one's. */
  mayHavePosts(id: number): boolean {
    return id < this.firstNewId || this.addedPosts.at(id) > 0;
  }

  async finish(): Promise<void> {
    let copying = Promise.resolve();
    for (const { added, storedIds } of this.portions()) {
      // PostgreSQL takes one portion while the next is made.
      const rows = this.rowsOf(added);
      await copying;
      await this.updateStored(storedIds);
      copying = this.partitions.copy(this.names.table, rows);
      if (added.length > 0) this.change.noteChange();
    }
    await copying;
    this.change.dataset[this.names.counter] = this.nextId;
  }

  private factsOf(id: number): Facts | undefined {
    const json = this.facts.at(id);
    return json ? (JSON.parse(json) as Facts) : undefined;
  }

  private rowsOf(entries: readonly Entry[]): CopyRows {
    const { change, names } = this;
    const columns = ["dataset_id", "id", "post_count", names.nameColumn, ...names.factColumns];
    const rows = new CopyRows(columns);
    for (const { name, id } of entries) {
      rows.row().integer(change.dataset.id).integer(id).integer(this.addedPosts.at(id)).text(name);
      names.copyFacts(rows, this.factsOf(id));
    }
    return rows;
  }

  private async updateStored(ids: readonly number[]): Promise<void> {
    const { change, names, addedPosts } = this;
    const counted = ids.filter((id) => addedPosts.at(id) > 0);
    if (counted.length > 0) {
      await queryAbout(
        change.client,
        counted.length,
        `UPDATE ${tableOf(change.dataset, names.table)} stored SET post_count = post_count + added.posts
         FROM unnest($2::int[], $3::int[]) added (id, posts)
         WHERE dataset_id = $1 AND stored.id = added.id`,
        [change.dataset.id, counted, counted.map((id) => addedPosts.at(id))],
      );
    }
    const described = ids.flatMap((id): [number, Facts][] => {
      const facts = this.factsOf(id);
      return facts ? [[id, facts]] : [];
    });
    if (described.length > 0) await names.updateFacts(change, described);
  }
}
