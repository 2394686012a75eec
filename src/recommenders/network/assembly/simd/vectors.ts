/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-return -- AssemblyScript */
// Vectors of 32-bit floats, given by their addresses. `bytes` is a multiple of 32.

/** target ← kept · target + weight · source */
export function blendVectors(
  target: usize,
  kept: f32,
  source: usize,
  weight: f32,
  bytes: usize,
): void {
  const keep = f32x4.splat(kept);
  const add = f32x4.splat(weight);
  for (let at: usize = 0; at < bytes; at += 32) {
    const low = f32x4.mul(keep, v128.load(target + at));
    const high = f32x4.mul(keep, v128.load(target + at, 16));
    v128.store(target + at, f32x4.add(low, f32x4.mul(add, v128.load(source + at))));
    v128.store(target + at, f32x4.add(high, f32x4.mul(add, v128.load(source + at, 16))), 16);
  }
}

/** Two running sums, so that one addition need not wait for the other. */
export function dotProduct(left: usize, right: usize, bytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(left + at), v128.load(right + at)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(left + at, 16), v128.load(right + at, 16)));
  }
  const sum = f32x4.add(even, odd);
  const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
  return low + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3);
}
