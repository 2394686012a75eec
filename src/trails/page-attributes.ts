import { indexesWhere } from "../basics/indexes-where.ts";
import { offsetsOfGroups, rowCount, type Rows } from "../basics/rows.ts";
import { sharedCopy } from "../basics/shared-arrays.ts";
import { textAt, textColumn, type TextColumn } from "../basics/text-column.ts";

/** The attributes of all pages. A page has one entry for each value of each of its attributes. */
export interface PageAttributes {
  /** In lower case. */
  readonly names: readonly string[];
  /** For each page, its entries' attributes, as positions in `names`. */
  readonly entries: Rows;
  /** Indexed by entry. */
  readonly values: TextColumn;
}

/** The names of the attributes that Folkscope itself gives a meaning to. */
export const [TEXT, TITLE, LATITUDE, LONGITUDE] = ["text", "title", "latitude", "longitude"];

export function pageAttributes(
  pageCount: number,
  given: readonly (readonly [page: number, name: string, value: string])[],
): PageAttributes {
  const names = [...new Set(given.map(([, name]) => name))].sort();
  const byPage = given.toSorted(([left], [right]) => left - right);
  const pages = Int32Array.from(byPage, ([page]) => page);
  const attributes = byPage.map(([, name]) => names.indexOf(name));
  return {
    names,
    entries: {
      offsets: offsetsOfGroups(pages, pageCount),
      values: sharedCopy(Int32Array, attributes),
    },
    values: textColumn(byPage.map(([, , value]) => value)),
  };
}

/** Reads one attribute, page by page. */
export class PageAttribute {
  readonly all: PageAttributes;
  private readonly position: number;

  constructor(all: PageAttributes, name: string) {
    this.all = all;
    this.position = all.names.indexOf(name);
  }

  /** The positions of the page's values in `all.values`. */
  entriesOf(page: number): number[] {
    const { offsets, values: attributes } = this.all.entries;
    const entries = [];
    for (let entry = offsets[page]; entry < offsets[page + 1]; entry++) {
      if (attributes[entry] === this.position) entries.push(entry);
    }
    return entries;
  }

  valuesOf(page: number): string[] {
    return this.entriesOf(page).map((entry) => textAt(this.all.values, entry));
  }

  /** The pages that have a value. */
  pages(): Int32Array {
    return indexesWhere(rowCount(this.all.entries), (page) => this.entriesOf(page).length > 0);
  }
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** NaN for anything but a decimal number. `Number` alone would also read `0x1F` and `Infinity`. */
export function numberIn(value: string): number {
  return DECIMAL.test(value) && Number.isFinite(Number(value)) ? Number(value) : NaN;
}
