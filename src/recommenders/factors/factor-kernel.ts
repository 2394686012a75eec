import { FolkscopeError } from "../../basics/errors.ts";
import { wasm } from "../../generated/kernels/factors.ts";
import type { FactorKind, FactorSettings } from "./factor-model.ts";

/** What assembly/factors.ts exports. */
interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer; grow(pages: number): void };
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

/** TypeScript declares this global only together with those of browsers. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { readonly exports: Exports };
};

export interface RowCounts {
  readonly user: number;
  readonly resource: number;
  readonly tag: number;
}

const PAGE_BYTES = 2 ** 16;
const MAX_BYTES = 4e9;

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
    const width = (this.width = 8 * Math.ceil(settings.factors / 8));
    this.tagWidth = (kind === "PITF" ? 2 : 1) * width + 4;
    this.regularization = settings.regularization;
    this.exports = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports;

    // The first page is the kernel's own.
    let end = PAGE_BYTES;
    const reserve = (words: number): number => {
      const start = end;
      end += 64 * Math.ceil(words / 16);
      return start;
    };
    const user = reserve(rows.user * width);
    const resource = reserve(rows.resource * width);
    const tag = reserve(rows.tag * this.tagWidth);
    const candidates = reserve(rows.tag);
    const scores = reserve(2 * rows.tag);
    this.work = reserve(2 * width + 2 * rows.tag);
    if (end > MAX_BYTES) {
      throw new FolkscopeError(
        "LIMIT_EXCEEDED",
        `${kind} with ${settings.factors} factors needs ${(end / 1e9).toFixed(1)} GB for this ` +
          `data set, and the limit is ${MAX_BYTES / 1e9} GB. Choose fewer factors.`,
      );
    }

    this.exports.memory.grow(Math.ceil(end / PAGE_BYTES));
    this.exports.configure(4 * width, 4 * this.tagWidth, tag, kind === "PITF");
    const { buffer } = this.exports.memory;
    this.user = new Float32Array(buffer, user, rows.user * width);
    this.resource = new Float32Array(buffer, resource, rows.resource * width);
    this.tag = new Float32Array(buffer, tag, rows.tag * this.tagWidth);
    this.candidates = new Int32Array(buffer, candidates, rows.tag);
    this.scores = new Float64Array(buffer, scores, rows.tag);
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
