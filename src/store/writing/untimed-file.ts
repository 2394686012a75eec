import { createHash } from "node:crypto";
import type { DatasetChange } from "../change-dataset.ts";
import { tableOf } from "../partitions/table-of.ts";

/**
 * Two equal requests with no time are usually two real ones, even in different files. So they count
 * as repeated only where a file starts with all of an earlier file's: it is that file, or has grown.
 */
export class UntimedFile {
  private readonly change: DatasetChange;
  private readonly earlierLengths: Set<number>;
  private readonly earlierDigests: Set<string>;
  private readonly hash = createHash("sha256");
  private readonly firstId: number;
  private lastRepeatedId = -1;
  private requests = 0;

  private constructor(change: DatasetChange, earlier: { requests: number; digest: string }[]) {
    this.change = change;
    this.earlierLengths = new Set(earlier.map(({ requests }) => requests));
    this.earlierDigests = new Set(earlier.map(({ digest }) => digest));
    this.firstId = change.dataset.nextRequestId;
  }

  static async start(change: DatasetChange): Promise<UntimedFile> {
    const { rows } = await change.client.query<{ requests: number; digest: string }>(
      "SELECT requests, digest FROM untimed_files WHERE dataset_id = $1",
      [change.dataset.id],
    );
    return new UntimedFile(change, rows);
  }

  add(id: number, columns: string): void {
    this.hash.update(`${columns}\n`);
    if (this.earlierLengths.has(++this.requests) && this.earlierDigests.has(this.digest())) {
      this.lastRepeatedId = id;
    }
  }

  /** Remembers this file, deletes the part that an earlier one brought, and returns its length. */
  async removeRepeated(): Promise<number> {
    const { rowCount } = await this.change.client.query(
      `WITH remembered AS (
         INSERT INTO untimed_files (dataset_id, requests, digest) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING)
       DELETE FROM ${tableOf(this.change.dataset, "requests")}
       WHERE dataset_id = $1 AND requested_at IS NULL AND id BETWEEN $4 AND $5 AND $4::int <= $5`,
      [this.change.dataset.id, this.requests, this.digest(), this.firstId, this.lastRepeatedId],
    );
    return rowCount ?? 0;
  }

  private digest(): string {
    return this.hash.copy().digest("hex");
  }
}
