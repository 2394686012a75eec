/** A seeded generator (xoshiro128**, Blackman and Vigna 2021). Every random choice takes one. */
export class Random {
  private readonly state = new Int32Array(4);

  /** Generators with the same seed and different streams are independent. */
  constructor(seed: number, stream: number = 0) {
    const origin = scramble(scramble(seed) + stream);
    for (let word = 0; word < 4; word++) this.state[word] = scramble(origin + word * 0x9e3779b9);
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.state;
    const bits = Math.imul(rotate(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 11);
    return (bits >>> 0) / 2 ** 32;
  }

  /** Uniform among 0 … count − 1. */
  below(count: number): number {
    return (this.next() * count) | 0;
  }

  /** Standard normal, by the Box–Muller transform. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  /** Fisher–Yates, in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}

function rotate(bits: number, by: number): number {
  return (bits << by) | (bits >>> (32 - by));
}

/** A bijection on 32 bits in which every input bit affects every output bit. */
export function scramble(value: number): number {
  let bits = (value + 0x9e3779b9) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
