import pLimit, { type LimitFunction } from "p-limit";

/**
 * For reading all of a data set into the cache. Every client who needs the result waits for the same
 * read, so it must not wait in the share of the one who asked first. Nor may one query over all data
 * sets take every connection.
 */
export const asWholeRead: LimitFunction = pLimit(4);
