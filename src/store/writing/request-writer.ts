import { CopyRows } from "../binary-copy.ts";
import type { DatasetChange } from "../change-dataset.ts";
import { integerArray } from "../integer-array.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import { tableOf } from "../partitions/table-of.ts";
import { CoarseTimes } from "./coarse-times.ts";
import type { RequestKey, RequestRow } from "./request-rows.ts";
import { UntimedFile } from "./untimed-file.ts";

/** With the time, these are the columns of a `RequestKey`. */
const COLUMNS = "user_id, referer_kind, referer_page_id, target_page_id, status, variant, method";
const OTHER_COLUMNS =
  "visitor_id, trail_id, step, count, link_type, is_robot, is_asset, is_referer_unknown";

/**
 * Writes requests without doubling those that an earlier file brought. Each stored request absorbs
 * one equal request of a later file, so two real requests in the same second stay two.
 */
export class RequestWriter {
  newRequests = 0;
  private readonly change: DatasetChange;
  private readonly partitions: NewPartitions;
  private readonly mayRepeat: boolean;
  /** By id, for the requests stored before this file. */
  private hasAbsorbed: Uint8Array;
  private coarse: CoarseTimes;
  private untimed: UntimedFile | undefined;

  constructor(change: DatasetChange, partitions: NewPartitions, mayRepeat: boolean) {
    this.change = change;
    this.partitions = partitions;
    this.mayRepeat = mayRepeat;
    this.hasAbsorbed = this.noneAbsorbed();
    this.coarse = new CoarseTimes(change);
  }

  async write(requests: readonly RequestRow[]): Promise<void> {
    const { dataset } = this.change;
    const stored = await this.storedAtSameTimes(requests.map(({ key }) => key));
    if (this.mayRepeat && requests.some(({ key: [time] }) => Number.isNaN(time))) {
      this.untimed ??= await UntimedFile.start(this.change);
    }
    const rows = new CopyRows(
      `dataset_id, id, requested_at, ${COLUMNS}, ${OTHER_COLUMNS}`.split(", "),
    );
    for (const { key, visitor, trail, record } of requests) {
      const twin = stored.size === 0 ? undefined : stored.get(key.join())?.pop();
      if (twin !== undefined) {
        this.hasAbsorbed[twin] = 1;
        continue;
      }
      const [time, user, refererKind, referer, target, status, variant, method] = key;
      const { step, count = 1, linkType } = record;
      const id = dataset.nextRequestId++;
      rows.row().integer(dataset.id).integer(id);
      rows
        .time(time / 1000)
        .integer(user)
        .text(refererKind)
        .integer(referer)
        .integer(target);
      rows.integer(status).integer(variant).text(method);
      rows.integer(visitor).integer(trail).integer(step).integer(count).text(linkType);
      rows.boolean(record.isRobot ?? false).boolean(record.isAsset ?? false);
      rows.boolean(record.isRefererUnknown ?? false);
      if (Number.isNaN(time)) {
        // Digests are stored, so a plain request must keep the text that it has always had.
        const isPlain = count === 1 && linkType === undefined;
        this.untimed?.add(id, (isPlain ? key : [...key, count, linkType]).join());
      }
      this.newRequests++;
    }
    await this.partitions.copy("requests", rows);
  }

  async endFile(): Promise<void> {
    this.newRequests -= (await this.untimed?.removeRepeated()) ?? 0;
    this.newRequests -= await this.coarse.removeRepeated(COLUMNS);
    this.coarse = new CoarseTimes(this.change);
    this.untimed = undefined;
    this.hasAbsorbed = this.noneAbsorbed();
    if (this.newRequests > 0) this.change.noteChange();
  }

  private noneAbsorbed(): Uint8Array {
    return new Uint8Array(this.mayRepeat ? this.change.dataset.nextRequestId : 0);
  }

  /** The ids of earlier files' requests that have absorbed none yet, by their joined columns. */
  private async storedAtSameTimes(requests: readonly RequestKey[]): Promise<Map<string, number[]>> {
    const idsByColumns = new Map<string, number[]>();
    if (this.hasAbsorbed.length === 0) return idsByColumns;
    if (requests.every(([time]) => Number.isNaN(time))) return idsByColumns;
    await this.partitions.index("requests");
    const timed = requests.filter(([time]) => !Number.isNaN(time) && !this.coarse.takes(time));
    if (timed.length === 0) return idsByColumns;
    // Only likely twins are sent. IS TRUE keeps the planner, which takes the arrays for short, from
    // joining them in a nested loop.
    const { rows } = await this.change.client.query<[id: number, ...RequestKey]>({
      text: `SELECT id, ms, ${COLUMNS} FROM unnest($2::bigint[]) ms, LATERAL (
        SELECT * FROM ${tableOf(this.change.dataset, "requests")} WHERE dataset_id = $1
          AND requested_at = to_timestamp(ms / 1000.0::float8)::timestamptz(3) OFFSET 0) stored
        WHERE id < $3 AND ((ms, coalesce(user_id, -1), variant) IN (
          SELECT * FROM unnest($4::bigint[], $5::int[], $6::int[]))) IS TRUE`,
      values: [
        this.change.dataset.id,
        integerArray([...new Set(timed.map(([time]) => time))]),
        this.hasAbsorbed.length,
        integerArray(timed.map(([time]) => time)),
        integerArray(timed.map(([, user]) => user ?? -1)),
        integerArray(timed.map(([, , , , , , variant]) => variant)),
      ],
      rowMode: "array",
    });
    for (const [id, ...columns] of rows) {
      if (this.hasAbsorbed[id]) continue;
      const key = columns.join();
      if (!idsByColumns.get(key)?.push(id)) idsByColumns.set(key, [id]);
    }
    return idsByColumns;
  }
}
