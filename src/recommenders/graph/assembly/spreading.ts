/* oxlint-disable typescript/no-unsafe-assignment -- AssemblyScript */
// The inner loop of PageRank, for 16 preference vectors at once. Arrays are given by their addresses.
//
// A node has two cache lines: its 16 values y, and an inbox. An edge is listed by only one of its
// ends, which reads the other's y and sends its own to the other's inbox. So the many resources are
// visited in order, and only users and tags, of which few are frequent, are reached at random.

const NODE_BYTES: u32 = 128;
const INBOX: usize = 64;

/**
 * For each node v from `start` up to `end`, with neighbours x over edges of weight W:
 * y(v) ← kept · y(v) + gain · (preference + Σ W · y(x)) / degree(v)
 */
export function relax(
  start: u32,
  end: u32,
  offsets: usize,
  edges: usize,
  degrees: usize,
  nodes: usize,
  preference: usize,
  kept: f32,
  gain: f32,
): void {
  const keep = f32x4.splat(kept);
  for (let node = start; node < end; node++) {
    const own = nodes + node * NODE_BYTES;
    const first = edges + load<u32>(offsets + node * 4) * 8;
    const last = edges + load<u32>(offsets + node * 4, 4) * 8;
    let a = f32x4.add(v128.load(preference), v128.load(own, INBOX));
    let b = f32x4.add(v128.load(preference, 16), v128.load(own, INBOX + 16));
    let c = f32x4.add(v128.load(preference, 32), v128.load(own, INBOX + 32));
    let d = f32x4.add(v128.load(preference, 48), v128.load(own, INBOX + 48));
    for (let edge = first; edge < last; edge += 8) {
      const y = nodes + load<u32>(edge) * NODE_BYTES;
      const weight = v128.load32_splat(edge, 4);
      a = f32x4.add(a, f32x4.mul(weight, v128.load(y)));
      b = f32x4.add(b, f32x4.mul(weight, v128.load(y, 16)));
      c = f32x4.add(c, f32x4.mul(weight, v128.load(y, 32)));
      d = f32x4.add(d, f32x4.mul(weight, v128.load(y, 48)));
    }

    const scale = f32x4.splat(gain / load<f32>(degrees + node * 4));
    a = f32x4.add(f32x4.mul(keep, v128.load(own)), f32x4.mul(scale, a));
    b = f32x4.add(f32x4.mul(keep, v128.load(own, 16)), f32x4.mul(scale, b));
    c = f32x4.add(f32x4.mul(keep, v128.load(own, 32)), f32x4.mul(scale, c));
    d = f32x4.add(f32x4.mul(keep, v128.load(own, 48)), f32x4.mul(scale, d));
    const zero = f32x4.splat(0);
    storeLine(own, a, b, c, d);
    storeLine(own + INBOX, zero, zero, zero, zero);

    for (let edge = first; edge < last; edge += 8) {
      const inbox = nodes + load<u32>(edge) * NODE_BYTES + INBOX;
      const weight = v128.load32_splat(edge, 4);
      v128.store(inbox, f32x4.add(v128.load(inbox), f32x4.mul(weight, a)));
      v128.store(inbox, f32x4.add(v128.load(inbox, 16), f32x4.mul(weight, b)), 16);
      v128.store(inbox, f32x4.add(v128.load(inbox, 32), f32x4.mul(weight, c)), 32);
      v128.store(inbox, f32x4.add(v128.load(inbox, 48), f32x4.mul(weight, d)), 48);
    }
  }
}

function storeLine(line: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(line, a);
  v128.store(line, b, 16);
  v128.store(line, c, 32);
  v128.store(line, d, 48);
}
