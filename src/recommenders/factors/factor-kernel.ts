import { kernelBytes, loadKernel } from "../../basics/load-kernel.ts";
import { wasm } from "../../generated/kernels/factors.ts";
import type { FactorKind, FactorSettings } from "./factor-model.ts";

/** What assembly/factors.ts exports. */
interface Exports {
  configure(vectorBytes: number, tagBytes: number, firstTag: number, isPitf: boolean): void;
  userTerm(user: number, tag: number): number;
  resourceTerm(resource: number, tag: number): number;
  bias(tag: number): number;
  scoreTags(user: number, resource: number, count: number, scores: number): void;
  learnPost(
    user: number,
    resource: number,
    candidates: number,
    given: number,
    count: number,
    rate: number,
    regularization: number,
    movesTags: boolean,
    work: number,
  ): void;
}

interface RowCounts {
  readonly user: number;
  readonly resource: number;
  readonly tag: number;
}

type Region = keyof RowCounts | "candidates" | "scores" | "work";

/** Vectors in the memory of the SIMD kernel, and its operations on them. Arguments are rows. */
export class FactorKernel {
  readonly user: Float32Array;
  readonly resource: Float32Array;
  readonly tag: Float32Array;
  /** The tags of one step of learning: the post's own, then those to rank below them. */
  readonly candidates: Int32Array;
  /** The numbers in a vector: its factors, and zeros up to a multiple of 8. */
  readonly width: number;
  /** The numbers in a tag's row: its one or two vectors, its bias and padding. */
  readonly tagWidth: number;
  private readonly exports: Exports;
  private readonly scores: Float64Array;
  private readonly work: number;
  private readonly regularization: number;

  constructor(kind: FactorKind, settings: FactorSettings, rows: RowCounts) {
    const { width, tagWidth, words } = layoutOf(kind, settings.factors, rows);
    this.width = width;
    this.tagWidth = tagWidth;
    this.regularization = settings.regularization;
    const work = { name: `${kind} with ${settings.factors} factors`, settingToLower: "factors" };
    const kernel = loadKernel<Exports, Region>(wasm, words, work);
    const { exports, buffer, addresses: at } = kernel;
    exports.configure(4 * width, 4 * this.tagWidth, at.tag, kind === "PITF");
    this.exports = exports;
    this.work = at.work;
    this.user = new Float32Array(buffer, at.user, words.user);
    this.resource = new Float32Array(buffer, at.resource, words.resource);
    this.tag = new Float32Array(buffer, at.tag, words.tag);
    this.candidates = new Int32Array(buffer, at.candidates, rows.tag);
    this.scores = new Float64Array(buffer, at.scores, rows.tag);
  }

  static bytesFor(kind: FactorKind, factors: number, rows: RowCounts): number {
    return kernelBytes(layoutOf(kind, factors, rows).words);
  }

  /** One gradient step on the first `count` candidates, of which the first `given` are right. */
  learnPost(
    user: number,
    resource: number,
    { given, count }: { readonly given: number; readonly count: number },
    rate: number,
    movesTags: boolean,
  ): void {
    this.exports.learnPost(
      this.address(this.user, user),
      this.address(this.resource, resource),
      this.candidates.byteOffset,
      given,
      count,
      // A post with many tags has many pairs, and would otherwise take far too long a step.
      rate / Math.sqrt(given),
      this.regularization,
      movesTags,
      this.work,
    );
  }

  /** Every tag's score for the first user and resource, valid until the next call. */
  scoreTags(): Float64Array {
    const { user, resource, scores } = this;
    this.exports.scoreTags(user.byteOffset, resource.byteOffset, scores.length, scores.byteOffset);
    return scores;
  }

  /** The terms of one of those scores. */
  termsOf(tag: number): { user: number; resource: number; bias: number } {
    return {
      user: this.exports.userTerm(this.user.byteOffset, tag),
      resource: this.exports.resourceTerm(this.resource.byteOffset, tag),
      bias: this.exports.bias(tag),
    };
  }

  private address(vectors: Float32Array, row: number): number {
    return vectors.byteOffset + 4 * this.width * row;
  }
}

function layoutOf(
  kind: FactorKind,
  factors: number,
  rows: RowCounts,
): { width: number; tagWidth: number; words: Record<Region, number> } {
  const width = 8 * Math.ceil(factors / 8);
  const tagWidth = (kind === "PITF" ? 2 : 1) * width + 4;
  const words = {
    user: rows.user * width,
    resource: rows.resource * width,
    tag: rows.tag * tagWidth,
    candidates: rows.tag,
    scores: 2 * rows.tag,
    work: 2 * (width + rows.tag),
  };
  return { width, tagWidth, words };
}
