import { createHmac, randomBytes } from "node:crypto";
import type { DataRecord } from "../../formats/records.ts";
import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { Dictionary, type Entry } from "./dictionary.ts";

/**
 * Numbers anonymous visitors in the order in which they come. To give one the same number in a later
 * write, it keeps a digest of what told them apart, under a random key of the data set's own.
 */
export class VisitorWriter {
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private readonly visitors: Dictionary;
  private key: Uint8Array | undefined;
  /** Of the records at hand, in which most visitors come several times. */
  private readonly digests = new Map<string, string>();

  constructor(change: DatasetChange, partitions: NewPartitions) {
    const { client, dataset } = change;
    this.change = change;
    this.partitions = partitions;
    this.visitors = new Dictionary(dataset.nextVisitorId, async (sought) => {
      const find =
        "SELECT digest AS name, id FROM visitors WHERE dataset_id = $1 AND digest = ANY($2)";
      return (await client.query<Entry>(find, [dataset.id, sought])).rows;
    });
  }

  async loadStored(records: readonly DataRecord[]): Promise<void> {
    this.digests.clear();
    for (const record of records) {
      if (record.kind !== "request" || record.visitor === undefined) continue;
      if (this.digests.has(record.visitor)) continue;
      this.key ??= await this.loadKey();
      const digest = createHmac("sha256", this.key).update(record.visitor).digest();
      this.digests.set(record.visitor, digest.toString("base64url", 0, 12));
      this.visitors.seek(this.digests.get(record.visitor) as string);
    }
    await this.visitors.loadSought();
  }

  /** For a visitor of the records that `loadStored` was last given. */
  idOf(visitor: string): number {
    return this.visitors.idOf(this.digests.get(visitor) as string);
  }

  async finish(): Promise<void> {
    const { change, visitors, key } = this;
    const { client, dataset } = change;
    if (visitors.nextId === visitors.firstNewId) return;
    await client.query(
      "INSERT INTO visitor_keys (dataset_id, key) VALUES ($1, $2) ON CONFLICT DO NOTHING",
      [dataset.id, key],
    );
    for (const { added } of visitors.portions()) {
      const rows = new CopyRows(["dataset_id", "id", "digest"]);
      for (const { id, name } of added) rows.row().integer(dataset.id).integer(id).text(name);
      await this.partitions.copy("visitors", rows);
    }
    dataset.nextVisitorId = visitors.nextId;
    change.noteChange();
  }

  private async loadKey(): Promise<Uint8Array> {
    if (this.visitors.firstNewId === 0) return randomBytes(32);
    const { rows } = await this.change.client.query<{ key: Uint8Array }>(
      "SELECT key FROM visitor_keys WHERE dataset_id = $1",
      [this.change.dataset.id],
    );
    return rows[0].key;
  }
}
