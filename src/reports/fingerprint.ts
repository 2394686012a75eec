import { createHash, type Hash } from "node:crypto";
import { ColumnBuilder } from "../basics/column-builder.ts";
import { memoized } from "../basics/memoized.ts";
import type { Column } from "../basics/shared-arrays.ts";
import type { TextColumn } from "../basics/text-column.ts";
import type { Folksonomy } from "../folksonomy/folksonomy.ts";
import { Names } from "../folksonomy/names.ts";

/** A SHA-256 of content alone: the same data has the same one in any database, under any ids. */
export class Fingerprint {
  private readonly hash: Hash = createHash("sha256");

  numbers(values: Column): this {
    // A missing time is NaN, which has many bit patterns.
    const isMissing = values instanceof Float64Array && values.includes(NaN);
    const exact = isMissing
      ? values.map((value) => (Number.isNaN(value) ? -Infinity : value))
      : values;
    this.hash.update(`${values.length}:`).update(exact);
    return this;
  }

  /** A column of ids, with the texts or numbers that they stand for in each of `meanings`. */
  ids(ids: Int32Array, ...meanings: (TextColumn | Uint8Array)[]): this {
    const { ranks, distinct } = byFirstAppearance(ids);
    this.numbers(ranks);
    for (const meaning of meanings) {
      if (meaning instanceof Uint8Array) this.numbers(distinct.map((id) => meaning[id] ?? 0));
      else this.texts(distinct, meaning);
    }
    return this;
  }

  text(value: string): this {
    this.hash.update(JSON.stringify(value));
    return this;
  }

  digest(): string {
    return `sha256:${this.hash.digest("hex")}`;
  }

  private texts(ids: Int32Array, { offsets, bytes }: TextColumn): void {
    const lengths = ids.map((id) => (id < 0 ? -1 : offsets[id + 1] - offsets[id]));
    const joined = new Uint8Array(bytes.length);
    let end = 0;
    for (const id of ids) {
      for (let byte = offsets[id]; byte < offsets[id + 1]; byte++) joined[end++] = bytes[byte];
    }
    this.numbers(lengths).numbers(joined.subarray(0, end));
  }
}

/** Covers the posts in their order, with their tags, times and texts. */
export const fingerprintOf: (folksonomy: Folksonomy) => string = memoized((folksonomy) => {
  const { posts, data } = folksonomy;
  const { users, resources, tags, titles, descriptions, isPublication } = data.vocabulary;
  const fingerprint = new Fingerprint()
    .ids(posts.user, users.texts)
    .ids(posts.resource, resources.texts, titles, descriptions, isPublication)
    .ids(posts.tags.values, tags.texts)
    .numbers(posts.tags.offsets)
    .numbers(posts.time)
    .numbers(posts.assignedAt);
  return withOwnTexts(fingerprint, folksonomy).digest();
});

/**
 * A post that shows the same text as its resource adds nothing, so earlier releases' manifests
 * still match.
 */
function withOwnTexts(fingerprint: Fingerprint, folksonomy: Folksonomy): Fingerprint {
  if (new Names(folksonomy.data.vocabulary.postTexts.keys).size === 0) return fingerprint;
  for (const [post, resource] of folksonomy.posts.resource.entries()) {
    const { title, description } = folksonomy.postTextOf(folksonomy.posts.user[post], resource);
    if (
      title === folksonomy.titleOf(resource) &&
      description === folksonomy.descriptionOf(resource)
    )
      continue;
    fingerprint.text(String(post)).text(title).text(description);
  }
  return fingerprint;
}

/** Numbers the ids anew, from 1. An id of −1, for nothing, is one like any other. */
function byFirstAppearance(ids: Int32Array): { ranks: Int32Array; distinct: Int32Array } {
  const rankOf = new Int32Array(ids.reduce((most, id) => Math.max(most, id), 0) + 2);
  const distinct = new ColumnBuilder(Int32Array);
  const ranks = ids.map((id) => {
    if (rankOf[id + 1] === 0) distinct.push(id);
    return (rankOf[id + 1] ||= distinct.length);
  });
  return { ranks, distinct: distinct.toShared() };
}
