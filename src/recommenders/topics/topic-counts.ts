import { offsetsOfGroups } from "../../basics/rows.ts";

/**
 * For each document or tag, how many of its tokens each topic has. A row lists only topics with a
 * count, and is laid out as [length, topic, count, topic, count …] to fill few cache lines.
 */
export class TopicCounts {
  readonly cells: Int32Array;
  /** By token: where its row starts in `cells`. */
  readonly rowOfToken: Int32Array;

  constructor(keys: Int32Array, keyCount: number, topics: number) {
    const offsets = offsetsOfGroups(keys, keyCount);
    const starts = new Int32Array(keyCount + 1);
    for (let key = 0; key < keyCount; key++) {
      starts[key + 1] = starts[key] + 1 + 2 * Math.min(offsets[key + 1] - offsets[key], topics);
    }
    this.cells = new Int32Array(starts[keyCount]);
    this.rowOfToken = keys.map((key) => starts[key]);
  }

  increment(row: number, topic: number): void {
    const cells = this.cells;
    const end = row + 1 + cells[row];
    let cell = row + 1;
    while (cell < end && cells[cell] !== topic) cell += 2;
    if (cell < end) {
      cells[cell + 1]++;
    } else {
      cells[cell] = topic;
      cells[cell + 1] = 1;
      cells[row] += 2;
    }
  }

  decrement(row: number, topic: number): void {
    const cells = this.cells;
    let cell = row + 1;
    while (cells[cell] !== topic) cell += 2;
    if (--cells[cell + 1] > 0) return;
    const last = row + 1 + (cells[row] -= 2);
    cells[cell] = cells[last];
    cells[cell + 1] = cells[last + 1];
  }
}
