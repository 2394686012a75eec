import { Numbers } from "../../basics/off-heap/numbers.ts";
import type { DataRecord } from "../../formats/records.ts";
import { checkStorable } from "../../formats/storable.ts";
import type { PageKey, PageType } from "../../trails/page-key.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { Dictionary, type Entry } from "./dictionary.ts";
import { pagesOf, type NameWriters } from "./name-writers.ts";

/** As in the pages' unique index, −1 and "" stand for the parts that a page does not have. */
type Identity = [type: PageType, user: number, tag: number, resource: number, name: string];

const COLUMNS = "dataset_id id type user_id tag_id resource_id name is_listed".split(" ");

const RECENT_PAGES = 4_096;

const FIND = `SELECT identity AS name, id
  FROM unnest($2::text[]) identity, LATERAL (SELECT identity::jsonb AS part OFFSET 0) parsed,
  LATERAL (SELECT id FROM pages WHERE dataset_id = $1 AND coalesce(user_id, -1) = (part->1)::int
    AND coalesce(tag_id, -1) = (part->2)::int AND coalesce(resource_id, -1) = (part->3)::int
    AND coalesce(name, '') = part->>4 LIMIT 1) stored`;

/** The pages that a write's requests, states, attributes and beliefs name. */
export class PageWriter {
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private readonly names: NameWriters;
  private readonly pages: Dictionary;
  private readonly isListed = new Numbers();
  /** Readers pass the same object again for a page that they have just met. */
  private readonly recentIds = new Map<PageKey, number>();

  constructor(change: DatasetChange, partitions: NewPartitions, names: NameWriters) {
    const { client, dataset } = change;
    this.change = change;
    this.partitions = partitions;
    this.names = names;
    this.pages = new Dictionary(dataset.nextPageId, async (sought) => {
      return (await client.query<Entry>(FIND, [dataset.id, sought])).rows;
    });
  }

  async loadStored(records: readonly DataRecord[]): Promise<void> {
    if (this.pages.firstNewId === 0) return;
    for (const page of records.flatMap(pagesOf)) this.pages.seek(this.identityOf(page));
    await this.pages.loadSought();
  }

  idOf(page: PageKey): number {
    let id = this.recentIds.get(page);
    if (id === undefined) {
      id = this.pages.idOf(this.identityOf(page));
      if (this.recentIds.size === RECENT_PAGES) this.recentIds.clear();
      this.recentIds.set(page, id);
    }
    return id;
  }

  listState(name: string): void {
    this.isListed.set(this.idOf({ type: "NAMED", name }), 1);
  }

  async finish(): Promise<void> {
    for (const { added, storedIds } of this.pages.portions()) {
      if (added.length > 0) await this.copyNew(added);
      const listed = storedIds.filter((id) => this.isListed.at(id) === 1);
      if (listed.length > 0) await this.listStored(listed);
    }
    this.change.dataset.nextPageId = this.pages.nextId;
  }

  private async copyNew(entries: readonly Entry[]): Promise<void> {
    const { dataset } = this.change;
    const rows = new CopyRows(COLUMNS);
    for (const { name: identity, id } of entries) {
      const [type, user, tag, resource, name] = JSON.parse(identity) as Identity;
      rows.row().integer(dataset.id).integer(id).text(type);
      for (const part of [user, tag, resource]) rows.integer(part < 0 ? undefined : part);
      rows.text(name || undefined).boolean(this.isListed.at(id) === 1);
    }
    await this.partitions.copy("pages", rows);
    this.change.noteChange();
  }

  private async listStored(ids: readonly number[]): Promise<void> {
    const { rowCount } = await this.change.client.query(
      "UPDATE pages SET is_listed = true WHERE dataset_id = $1 AND id = ANY($2) AND NOT is_listed",
      [this.change.dataset.id, ids],
    );
    if (rowCount) this.change.noteChange();
  }

  private identityOf(page: PageKey): string {
    const { users, tags, resources } = this.names;
    if (page.type === "NAMED") checkStorable("page name", page.name);
    return JSON.stringify([
      page.type,
      "user" in page ? users.idOf(page.user) : -1,
      "tag" in page ? tags.idOf(page.tag) : -1,
      "resource" in page ? resources.idOf(page.resource) : -1,
      "name" in page ? page.name : "",
    ] satisfies Identity);
  }
}
