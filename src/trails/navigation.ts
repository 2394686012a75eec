import type { NamesData } from "../folksonomy/names.ts";
import type { PageAttributes } from "./page-attributes.ts";
import type { Pages } from "./pages.ts";

/** What a data set holds besides posts, as shared arrays. Its ids are those of the folksonomy. */
export interface Navigation {
  readonly pages: Pages;
  /** For each page: 1 if it is a state even when no transition has it. */
  readonly isListed: Uint8Array;
  readonly pageAttributes: PageAttributes;
  readonly requests: Requests;
  /** Indexed by user. */
  readonly isSpammer: Uint8Array;
  readonly attributes: ReadonlyMap<string, UserAttribute>;
  /** Imported belief matrices. The one named `links` is the link graph. */
  readonly matrices: ReadonlyMap<string, BeliefCells>;
}

/**
 * Ids for a request's target or referer that is not a page: another path, no referer, another site, or a referer
 * that its log did not record.
 */
export const PLACES = { other: -1, none: -2, external: -3, unknown: -4 } as const;

/** A request's method is stored as one of these. */
export const [NO_METHOD, GET, OTHER_METHOD] = [0, 1, 2];

export const NO_STATUS = 0;

export const NO_STEP = 0;

/** The bits of a request's `marks`. */
export const [BY_ROBOT, FOR_ASSET] = [1, 2];

export interface Requests {
  /** `NONE` for an anonymous visitor. */
  readonly user: Int32Array;
  /** The number that tells anonymous visitors apart, or `NONE`. */
  readonly visitor: Int32Array;
  /** Seconds since 1970, or NaN. */
  readonly time: Float64Array;
  readonly method: Uint8Array;
  readonly status: Uint16Array;
  readonly marks: Uint8Array;
  readonly referer: Int32Array;
  readonly target: Int32Array;
  /** How many equal requests each stands for. */
  readonly count: Int32Array;
  /** Its trail and step where its file gave them, and otherwise `NONE` and `NO_STEP`. */
  readonly trail: Int32Array;
  readonly step: Int32Array;
  /** A position in `linkTypes`, or `NONE`. */
  readonly linkType: Int32Array;
  readonly linkTypes: readonly string[];
}

export interface UserAttribute {
  readonly values: NamesData;
  /** For each user: the id of their value, or `NONE`. */
  readonly valueOfUser: Int32Array;
}

/** Cells between pages, each pair at most once. */
export interface BeliefCells {
  readonly source: Int32Array;
  readonly target: Int32Array;
  readonly weight: Float64Array;
}
