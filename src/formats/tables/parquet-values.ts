import type { DecodedArray, ParquetParsers, SchemaElement } from "hyparquet";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

const UNITS_PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** Times become the text that any other table would hold. A local one names no zone. */
export function parsersFor({ logical_type: type }: SchemaElement): Partial<ParquetParsers> {
  const isLocal = type?.type === "TIMESTAMP" && !type.isAdjustedToUTC;
  const written = (milliseconds: bigint): string =>
    new Date(Number(milliseconds)).toISOString().slice(0, isLocal ? -1 : undefined);
  return {
    timestampFromMilliseconds: written,
    timestampFromMicroseconds: (count) => written(count / 1000n),
    timestampFromNanoseconds: (count) => written(count / 1_000_000n),
    dateFromDays: (days) => new Date(days * 86_400_000).toISOString().slice(0, 10),
    stringFromBytes: (bytes) => utf8.decode(bytes),
  };
}

/** The decoder leaves a time of day as a count since midnight, which would pass for a date. */
export function withClocks(element: SchemaElement, cells: DecodedArray): DecodedArray {
  const { logical_type: type, converted_type: oldType = "" } = element;
  const unit = type?.type === "TIME" ? type.unit : /^TIME_(MILLIS|MICROS)$/.exec(oldType)?.[1];
  if (!unit) return cells;
  const perMillisecond = UNITS_PER_MILLISECOND[unit as keyof typeof UNITS_PER_MILLISECOND];
  return Array.from(cells as ArrayLike<number | bigint | null>, (count) =>
    count == null ? null : new Date(Number(count) / perMillisecond).toISOString().slice(11, -1),
  );
}
