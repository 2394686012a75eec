/** Characters in a line, or in a row that spans lines. */
export const MAX_LINE_LENGTH = 2_000_000;

/** Characters in a file that is parsed as a whole: bookmark HTML or a JSON array. */
export const MAX_DOCUMENT_LENGTH = 250_000_000;

/** Columns in a table. */
export const MAX_COLUMNS = 1_000;

/** Cells and unpacked bytes in a row group of a Parquet file, which is decoded as a whole. */
export const MAX_ROW_GROUP_CELLS = 50_000_000;
export const MAX_ROW_GROUP_BYTES = 1_000_000_000;

export const MAX_ATTRIBUTE_NAME_LENGTH = 1_000;

/** A longer path is no page. Web servers refuse one of half this length. */
export const MAX_PATH_LENGTH = 17_000;
