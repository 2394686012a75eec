import fc from "fast-check";

const name = (prefix, count) => fc.nat(count - 1).map((number) => `${prefix}${number}`);

/** Few names and few times, so that repeats and ties are common. */
export const anyPost = fc.record({
  user: name("u", 5),
  resource: name("r", 8),
  tags: fc.array(name("t", 8), { minLength: 1, maxLength: 4 }),
  time: fc.nat(20).map((day) => day * 86_400),
});

export const anyPosts = fc.array(anyPost, { maxLength: 40, size: "max" });
