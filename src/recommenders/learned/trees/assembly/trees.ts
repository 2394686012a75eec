/* oxlint-disable typescript/no-unsafe-assignment -- AssemblyScript */
// The loops over rows in which trees spend their time. Arrays are given by their addresses.

/**
 * Moves the rows that are at `node` to its first child, or to its second if their bin is above
 * `lastBin`. It takes sixteen rows at a time, so `nodes` is padded to a multiple of that.
 */
export function splitNode(nodes: usize, count: u32, node: i8, bins: usize, lastBin: i8): void {
  const parent = i8x16.splat(node);
  const firstChild = i8x16.splat(2 * node);
  const last = i8x16.splat(lastBin);
  for (let row: u32 = 0; row < count; row += 16) {
    const current = v128.load(nodes + row);
    // A comparison that holds gives −1.
    const child = i8x16.sub(firstChild, i8x16.gt_s(v128.load(bins + row), last));
    v128.store(nodes + row, v128.bitselect(child, current, i8x16.eq(current, parent)));
  }
}

/** Copies the bins of some rows, so that they lie close together and stay in the cache. */
export function pickBins(picked: usize, bins: usize, rows: usize, count: u32): void {
  for (let index: u32 = 0; index < count; index++) {
    store<u8>(picked + index, load<u8>(bins + load<u32>(rows + 4 * index)));
  }
}

/** Adds each row's pull and curvature to the cell of its bin, in the histogram that it starts at. */
export function sumRows(
  histograms: usize,
  bins: usize,
  rows: usize,
  starts: usize,
  gradients: usize,
  count: u32,
): void {
  for (let at: u32 = 0; at < 4 * count; at += 4) {
    const bin: u32 = load<u8>(bins + load<u32>(rows + at));
    const cell = histograms + 8 * load<u32>(starts + at) + 16 * bin;
    v128.store(cell, f64x2.add(v128.load(cell), v128.load(gradients + 4 * at)));
  }
}
