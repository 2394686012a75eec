import type { PageKey } from "../trails/page-key.ts";

/**
 * What a file becomes on its way to the store. Records are clean: names are not empty, tags are
 * normalised, and times are seconds since 1970, which the store keeps to the millisecond.
 */
export type DataRecord =
  | PostRecord
  | ResourceRecord
  | UserRecord
  | RequestRecord
  | StateRecord
  | PageRecord
  | BeliefRecord;

/** Each text that is given replaces the stored one; null removes it. */
export interface TextFields {
  readonly title?: string | null;
  readonly description?: string | null;
}

/**
 * Some or all of a post's tags, and what its author wrote. Records with the same user and resource
 * are one post.
 */
export interface PostRecord extends TextFields {
  readonly kind: "post";
  readonly user: string;
  readonly resource: string;
  readonly tags: readonly string[];
  readonly time?: number;
  /** One private post makes its whole data set private. */
  readonly isPrivate?: boolean;
}

/** A catalogue's facts about a resource. Each one that is given replaces the stored one. */
export interface ResourceRecord extends TextFields {
  readonly kind: "resource";
  readonly key: string;
  readonly url?: string | null;
  readonly isPublication?: boolean;
}

/** Facts about a user. Each attribute that is given replaces the stored one; null removes it. */
export interface UserRecord {
  readonly kind: "user";
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string | null>;
  readonly isSpammer?: boolean;
}

export interface RequestRecord {
  readonly kind: "request";
  /** Absent for an anonymous visitor. */
  readonly user?: string;
  readonly time?: number;
  /** The method and status are absent where the file has no such column. */
  readonly method?: string;
  readonly status?: number;
  /** "other" is a path on the site that is no page. Neither it nor another site's is kept. */
  readonly referer: PageKey | "none" | "external" | "other";
  readonly target: PageKey | "other";
  /**
   * What tells this request from an otherwise equal one in the same second, such as its query
   * string. Only 16 bits of its hash are stored, too few to recover it from.
   */
  readonly detail?: string;
  /** What tells anonymous visitors apart, such as an address and agent. It is stored as a number. */
  readonly visitor?: string;
  /** Requests of one file that have the same name here are one trail. It is stored as a number. */
  readonly trail?: string;
  /** The number of its transition in that trail, from 1. */
  readonly step?: number;
  /** How many equal requests it stands for, if not one. */
  readonly count?: number;
  readonly isRobot?: boolean;
  readonly isAsset?: boolean;
  /** Set where the log records no referers at all. The referer is then "none". */
  readonly isRefererUnknown?: boolean;
  /** A clickstream's type of transition, such as "link". */
  readonly linkType?: string;
}

/**
 * Attributes of a page, which may have several values of each. The values that one write gives for
 * an attribute of a page replace the stored ones.
 */
export interface PageRecord {
  readonly kind: "page";
  readonly page: PageKey;
  readonly attributes: readonly (readonly [name: string, value: string])[];
}

/** A named page that is a state even if no trail visits it. */
export interface StateRecord {
  readonly kind: "state";
  readonly name: string;
}

/** One cell of a named belief matrix. The matrix `links` is the link graph. */
export interface BeliefRecord {
  readonly kind: "belief";
  readonly matrix: string;
  readonly source: PageKey;
  readonly target: PageKey;
  readonly weight: number;
  /** Set where other files of the same import hold more of the matrix, and do not replace it. */
  readonly isPart?: boolean;
}
