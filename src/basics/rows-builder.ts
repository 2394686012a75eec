import { ColumnBuilder } from "./column-builder.ts";
import type { Rows, WeightedRows } from "./rows.ts";

/** Collects rows whose number and lengths are not known in advance. */
export class RowsBuilder {
  private readonly offsets = new ColumnBuilder(Int32Array);
  private readonly values = new ColumnBuilder(Int32Array);
  private readonly weights = new ColumnBuilder(Float32Array);

  constructor() {
    this.offsets.push(0);
  }

  /** Either every value has a weight, or none has. */
  add(value: number, weight?: number): void {
    this.values.push(value);
    if (weight !== undefined) this.weights.push(weight);
  }

  endRow(): void {
    this.offsets.push(this.values.length);
  }

  toRows(): Rows {
    return { offsets: this.offsets.toShared(), values: this.values.toShared() };
  }

  toWeightedRows(): WeightedRows<Float32Array> {
    return { ...this.toRows(), weights: this.weights.toShared() };
  }
}
