import { readVarInt } from "hyparquet/src/thrift.js";

interface Reader {
  readonly view: DataView;
  offset: number;
}

const [BYTE, I16, I64, DOUBLE, BINARY, LIST, STRUCT] = [3, 4, 6, 7, 8, 9, 12];
const LONG_LIST = 15;

/**
 * Throws unless the bytes hold all that the Thrift struct at `offset` claims. Parquet's decoder makes
 * room for a list before it reads it, so a few bytes of nested lists could claim the whole heap.
 */
export function checkThriftLengths(view: DataView, offset: number): void {
  skip({ view, offset }, STRUCT);
}

function skip(reader: Reader, type: number): void {
  const nextByte = (): number => reader.view.getUint8(reader.offset++);
  if (type === STRUCT) {
    for (let field = nextByte(); (field & 15) !== 0; field = nextByte()) {
      if (field >> 4 === 0) readVarInt(reader);
      skip(reader, field & 15);
    }
  } else if (type === LIST) {
    const head = nextByte();
    const length = head >> 4 === LONG_LIST ? readLength(reader) : head >> 4;
    // A flag takes a byte in a list, and none in a struct.
    for (let item = 0; item < length; item++) skip(reader, Math.max(BYTE, head & 15));
  } else if (type === BINARY) {
    const length = readLength(reader);
    reader.offset += length;
  } else if (type >= I16 && type <= I64) readVarInt(reader);
  else if (type === BYTE || type === DOUBLE) reader.offset += type === BYTE ? 1 : 8;
  else if (type > LIST) throw new Error(`it has the unknown type ${type}`);
}

function readLength(reader: Reader): number {
  const length = readVarInt(reader) >>> 0;
  if (length <= reader.view.byteLength - reader.offset) return length;
  throw new Error(`it claims ${length.toLocaleString("en")} items that it does not have`);
}
