import { Numbering } from "../../basics/off-heap/numbering.ts";
import { scramble } from "../../basics/random.ts";
import type { DataRecord, RequestRecord } from "../../formats/records.ts";
import { checkStorable } from "../../formats/storable.ts";
import type { DatasetChange } from "../change-dataset.ts";
import type { NewPartitions } from "../partitions/new-partitions.ts";
import type { NameWriters } from "./name-writers.ts";
import type { PageWriter } from "./page-writer.ts";
import { VisitorWriter } from "./visitor-writer.ts";

/** What a request is known again by in a later file. Its time is in milliseconds, or NaN. */
export type RequestKey = readonly [
  time: number,
  user: number | undefined,
  refererKind: string,
  referer: number | undefined,
  target: number | undefined,
  status: number | undefined,
  variant: number,
  method: string | undefined,
];

export interface RequestRow {
  readonly key: RequestKey;
  readonly visitor: number | undefined;
  readonly trail: number | undefined;
  /** For the fields that are stored as they are. */
  readonly record: RequestRecord;
}

/** Puts ids in the place of a request's user, visitor, trail and pages. */
export class RequestRows {
  private readonly change: DatasetChange;
  private readonly names: NameWriters;
  private readonly pages: PageWriter;
  private readonly visitors: VisitorWriter;
  private trailsOfFile = new Numbering();

  constructor(
    change: DatasetChange,
    partitions: NewPartitions,
    names: NameWriters,
    pages: PageWriter,
  ) {
    this.change = change;
    this.names = names;
    this.pages = pages;
    this.visitors = new VisitorWriter(change, partitions);
  }

  loadStored(records: readonly DataRecord[]): Promise<void> {
    return this.visitors.loadStored(records);
  }

  rowOf(record: RequestRecord): RequestRow {
    const { time, user, referer, target, status, method, detail, visitor, trail } = record;
    if (method !== undefined) checkStorable("method", method);
    if (record.linkType !== undefined) checkStorable("link type", record.linkType);
    return {
      key: [
        Math.round((time ?? NaN) * 1000),
        user === undefined ? undefined : this.names.users.idOf(user),
        typeof referer === "string" ? referer : "page",
        typeof referer === "string" ? undefined : this.pages.idOf(referer),
        typeof target === "string" ? undefined : this.pages.idOf(target),
        status,
        variantOf(detail ?? ""),
        method,
      ],
      // A number beside a user would tie that user's other requests to them, even after an erasure.
      visitor:
        visitor === undefined || user !== undefined ? undefined : this.visitors.idOf(visitor),
      trail:
        trail === undefined
          ? undefined
          : this.change.dataset.nextTrailId + this.trailsOfFile.add(trail),
      record,
    };
  }

  endFile(): void {
    if (this.trailsOfFile.size === 0) return;
    this.change.dataset.nextTrailId += this.trailsOfFile.size;
    this.trailsOfFile = new Numbering();
  }

  finish(): Promise<void> {
    return this.visitors.finish();
  }
}

/** Stored requests are compared by this hash, so it is part of the data format. */
function variantOf(detail: string): number {
  let bits = 0;
  for (let index = 0; index < detail.length; index++)
    bits = scramble(bits ^ detail.charCodeAt(index));
  return bits & 0xffff;
}
