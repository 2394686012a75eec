import fc from "fast-check";
import { expect, test } from "vitest";
import { fromPieces, toPieces } from "../../src/compute/serialize.ts";

const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.double(), fc.string(), fc.constant(null)),
    fc.oneof(fc.uint8Array(), fc.int32Array(), fc.float64Array()),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.record({ left: tie("data"), right: tie("data") }, { noNullPrototype: true }),
  ),
}));

function cut(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

test("data comes back the same wherever its bytes are cut, and not at all if some are missing", () =>
  fc.assert(
    fc.asyncProperty(data, fc.integer({ min: 1, max: 99 }), async (value, size) => {
      const bytes = Buffer.concat(toPieces(value));
      expect(await fromPieces(cut(bytes, size))).toEqual(value);
      expect(await fromPieces(cut(bytes.subarray(0, -1), size))).toBeUndefined();
    }),
  ));

test("a view brings only its own part of a buffer, and comes back in shared memory", async () => {
  const column = await fromPieces(toPieces(Int32Array.of(1, 2, 3, 4).subarray(1, 3)));
  expect([...column]).toEqual([2, 3]);
  expect(column.buffer).toBeInstanceOf(SharedArrayBuffer);
});
