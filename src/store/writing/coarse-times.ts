import type { DatasetChange } from "../change-dataset.ts";
import { integerArray } from "../integer-array.ts";
import { tableOf } from "../partitions/table-of.ts";

/** Whole days and hours of every time zone are multiples of it. */
const QUARTER_HOUR = 15 * 60 * 1000;

/**
 * Where a file gives only the day or the hour, millions of requests can share a time, and looking
 * up their twins batch by batch would read them all each time. So they are matched once, at its end.
 */
export class CoarseTimes {
  private readonly change: DatasetChange;
  private readonly firstId: number;
  private readonly times = new Set<number>();

  constructor(change: DatasetChange) {
    this.change = change;
    this.firstId = change.dataset.nextRequestId;
  }

  /** Whether this time, in milliseconds, is left to `removeRepeated`. */
  takes(time: number): boolean {
    if (time % QUARTER_HOUR !== 0) return false;
    this.times.add(time);
    return true;
  }

  /** Deletes a request of this file for each earlier one that is equal in `columns`, and counts them. */
  async removeRepeated(columns: string): Promise<number> {
    if (this.times.size === 0) return 0;
    const requests = tableOf(this.change.dataset, "requests");
    const { rowCount } = await this.change.client.query(
      `DELETE FROM ${requests} WHERE dataset_id = $1 AND id = ANY(ARRAY(
         SELECT id FROM unnest($2::bigint[]) ms, LATERAL (
           SELECT id, row_number() OVER equal AS place, count(*) FILTER (WHERE id < $3) OVER equal AS earlier
           FROM ${requests} WHERE dataset_id = $1 AND requested_at = to_timestamp(ms / 1000)
           WINDOW equal AS (PARTITION BY ${columns} ORDER BY id)) placed
         WHERE id >= $3 AND place <= 2 * earlier))`,
      [this.change.dataset.id, integerArray([...this.times]), this.firstId],
    );
    return rowCount ?? 0;
  }
}
