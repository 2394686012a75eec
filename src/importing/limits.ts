/** An archive may unpack to this many times its size, plus `FREE_EXPANSION_BYTES`. */
export const MAX_EXPANSION = 200;
export const FREE_EXPANSION_BYTES = 64 * 2 ** 20;

/** Layers of packing. A `.tar.gz` is two. */
export const MAX_NESTING = 4;

/** Files in one import, those in folders and archives included. */
export const MAX_FILES = 10_000;

/** Bytes in one upload to the server. */
export const MAX_UPLOAD_BYTES = 4 * 2 ** 30;
