import type { PageKey } from "../trails/page-key.ts";

/**
 * What a file becomes on its way to the store. Records are clean: names are not empty, tags are
 * normalised, and times are seconds since 1970, which the store keeps to the millisecond.
 */
export type DataRecord =
  PostRecord | ResourceRecord | UserRecord | RequestRecord | StateRecord | BeliefRecord;

/** Some or all of a post's tags. Records with the same user and resource are one post. */
export interface PostRecord {
  readonly kind: "post";
  readonly user: string;
  readonly resource: string;
  readonly tags: readonly string[];
  readonly time?: number;
}

/** Facts about a resource. Each one that is given replaces the stored one. */
export interface ResourceRecord {
  readonly kind: "resource";
  readonly key: string;
  readonly title?: string;
  readonly url?: string;
  readonly description?: string;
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
}
