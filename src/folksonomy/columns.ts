import type { Rows } from "../basics/rows.ts";
import type { TextColumn } from "../basics/text-column.ts";
import type { NamesData } from "./names.ts";
import type { PostTexts } from "./post-texts.ts";

/** Who and what the ids stand for. Every subset of a folksonomy shares its vocabulary. */
export interface Vocabulary {
  readonly users: NamesData;
  readonly tags: NamesData;
  readonly resources: NamesData;
  /** Indexed by resource; empty where there is none. */
  readonly titles: TextColumn;
  readonly descriptions: TextColumn;
  /** For each resource: 1 for a publication. */
  readonly isPublication: Uint8Array;
  readonly postTexts: PostTexts;
}

/**
 * Posts 0, 1, 2 … in the order of import. Each has at least one tag, and no two have the same user
 * and resource. Times are seconds since 1970, or NaN where the file gave none.
 */
export interface PostColumns {
  readonly user: Int32Array;
  readonly resource: Int32Array;
  readonly time: Float64Array;
  /** Each post's tags in the order they were given. An entry of these rows is an assignment. */
  readonly tags: Rows;
  /** For each assignment: when the tag was added, which can be later than its post. */
  readonly assignedAt: Float64Array;
}
