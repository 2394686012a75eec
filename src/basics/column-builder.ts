import { sharedCopy, type Column, type ColumnType } from "./shared-arrays.ts";

/** A column of unknown length. A plain array takes twice the room, and ends at 112 million values. */
export class ColumnBuilder<T extends Column> {
  length: number = 0;
  private readonly type: ColumnType<T>;
  private values: T;

  constructor(type: ColumnType<T>) {
    this.type = type;
    this.values = new type(64);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const longer = new this.type(2 * this.length);
      longer.set(this.values);
      this.values = longer;
    }
    this.values[this.length++] = value;
  }

  toShared(): T {
    return sharedCopy(this.type, this.values.subarray(0, this.length));
  }
}
