import { sharedCopy, type Column, type ColumnType } from "./shared-arrays.ts";

/** A column of unknown length. A plain array takes twice the room, and ends at 112 million values. */
export class ColumnBuilder<T extends Column> {
  length: number = 0;
  private readonly type: ColumnType<T>;
  private room: T;

  constructor(type: ColumnType<T>) {
    this.type = type;
    this.room = new type(64);
  }

  push(value: number): void {
    if (this.length === this.room.length) {
      const longer = new this.type(2 * this.length);
      longer.set(this.room);
      this.room = longer;
    }
    this.room[this.length++] = value;
  }

  /** The values so far, without a copy. */
  view(): T {
    return this.room.subarray(0, this.length) as T;
  }

  toShared(): T {
    return sharedCopy(this.type, this.view());
  }
}
