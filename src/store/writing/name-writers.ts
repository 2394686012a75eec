import type { DataRecord } from "../../formats/records.ts";
import type { PageKey } from "../../trails/page-key.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { RESOURCES, TAGS, USERS, type ResourceFacts, type UserFacts } from "./name-tables.ts";
import { NameWriter } from "./name-writer.ts";

/** The users, tags and resources of one write. */
export class NameWriters {
  readonly users: NameWriter<UserFacts>;
  readonly tags: NameWriter<never>;
  readonly resources: NameWriter<ResourceFacts>;

  constructor(change: DatasetChange, partitions: NewPartitions) {
    this.users = new NameWriter(change, partitions, USERS);
    this.tags = new NameWriter(change, partitions, TAGS);
    this.resources = new NameWriter(change, partitions, RESOURCES);
  }

  /** Learns the ids of the stored names that these records use. */
  async loadStored(records: readonly DataRecord[]): Promise<void> {
    const all = [this.users, this.tags, this.resources];
    if (all.every((names) => names.firstNewId === 0)) return;
    for (const record of records) this.seek(record);
    for (const names of all) await names.loadSought();
  }

  async finish(): Promise<void> {
    for (const names of [this.users, this.tags, this.resources]) await names.finish();
  }

  private seek(record: DataRecord): void {
    if (record.kind === "post") {
      this.resources.seek(record.resource);
      for (const tag of record.tags) this.tags.seek(tag);
    }
    if (record.kind === "resource") this.resources.seek(record.key);
    if (record.kind === "user") this.users.seek(record.name);
    if ("user" in record && record.user !== undefined) this.users.seek(record.user);
    for (const page of pagesOf(record)) {
      if ("user" in page) this.users.seek(page.user);
      if ("tag" in page) this.tags.seek(page.tag);
      if ("resource" in page) this.resources.seek(page.resource);
    }
  }
}

export function pagesOf(record: DataRecord): PageKey[] {
  switch (record.kind) {
    case "request":
      return [record.referer, record.target].filter((page) => typeof page !== "string");
    case "belief":
      return [record.source, record.target];
    case "page":
      return [record.page];
    case "state":
      return [{ type: "NAMED", name: record.name }];
    default:
      return [];
  }
}
