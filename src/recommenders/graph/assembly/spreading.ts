/* oxlint-disable typescript/no-unsafe-assignment -- AssemblyScript */
// The inner loop of PageRank, for 4 or 16 preference vectors at once. Arrays are given by their addresses.
//
// A node has its values y, and then an inbox of the same size. An edge is listed by only one of its
// ends, which reads the other's y and sends its own to the other's inbox. So the many resources are
// visited in order, and only users and tags, of which few are frequent, are reached at random.

/**
 * For each node v from `start` up to `end`, with neighbours x over edges of weight W:
 * y(v) ← kept · y(v) + gain · (preference + Σ W · y(x)) / degree(v)
 */
export function relax(
  lanes: u32,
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
    const first = edges + load<u32>(offsets + node * 4) * 8;
    const last = edges + load<u32>(offsets + node * 4, 4) * 8;
    const scale = f32x4.splat(gain / load<f32>(degrees + node * 4));
    // Each call is compiled for its own number of lanes.
    if (lanes === 4) inline.always(relaxNode(4, node, first, last, nodes, preference, keep, scale));
    else inline.always(relaxNode(16, node, first, last, nodes, preference, keep, scale));
  }
}

function relaxNode(
  lanes: u32,
  node: u32,
  first: usize,
  last: usize,
  nodes: usize,
  preference: usize,
  keep: v128,
  scale: v128,
): void {
  const own = nodes + node * lanes * 8;
  const inbox = own + lanes * 4;
  const zero = f32x4.splat(0);
  let a = f32x4.add(v128.load(preference), v128.load(inbox));
  let b = lanes === 4 ? zero : f32x4.add(v128.load(preference, 16), v128.load(inbox, 16));
  let c = lanes === 4 ? zero : f32x4.add(v128.load(preference, 32), v128.load(inbox, 32));
  let d = lanes === 4 ? zero : f32x4.add(v128.load(preference, 48), v128.load(inbox, 48));
  for (let edge = first; edge < last; edge += 8) {
    const y = nodes + load<u32>(edge) * lanes * 8;
    const weight = v128.load32_splat(edge, 4);
    a = f32x4.add(a, f32x4.mul(weight, v128.load(y)));
    if (lanes === 4) continue;
    b = f32x4.add(b, f32x4.mul(weight, v128.load(y, 16)));
    c = f32x4.add(c, f32x4.mul(weight, v128.load(y, 32)));
    d = f32x4.add(d, f32x4.mul(weight, v128.load(y, 48)));
  }

  a = inline.always(update(own, inbox, a, keep, scale));
  if (lanes !== 4) {
    b = inline.always(update(own + 16, inbox + 16, b, keep, scale));
    c = inline.always(update(own + 32, inbox + 32, c, keep, scale));
    d = inline.always(update(own + 48, inbox + 48, d, keep, scale));
  }

  for (let edge = first; edge < last; edge += 8) {
    const other = nodes + load<u32>(edge) * lanes * 8 + lanes * 4;
    const weight = v128.load32_splat(edge, 4);
    v128.store(other, f32x4.add(v128.load(other), f32x4.mul(weight, a)));
    if (lanes === 4) continue;
    v128.store(other, f32x4.add(v128.load(other, 16), f32x4.mul(weight, b)), 16);
    v128.store(other, f32x4.add(v128.load(other, 32), f32x4.mul(weight, c)), 32);
    v128.store(other, f32x4.add(v128.load(other, 48), f32x4.mul(weight, d)), 48);
  }
}

/** Stores and returns four new values of y, and empties their inbox. */
function update(y: usize, inbox: usize, received: v128, keep: v128, scale: v128): v128 {
  const updated = f32x4.add(f32x4.mul(keep, v128.load(y)), f32x4.mul(scale, received));
  v128.store(y, updated);
  v128.store(inbox, f32x4.splat(0));
  return updated;
}
