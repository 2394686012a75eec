import { loadKernel } from "../../basics/load-kernel.ts";
import { pick } from "../../basics/pick.ts";
import { wasm } from "../../generated/kernels/gibbs.ts";
import type { Tokens } from "./tokens.ts";

/** What assembly/gibbs.ts exports. */
interface Exports {
  setModel(topics: number, smoothing: number, group: number, partner: number, seed: number): void;
  setMemory(topics: number, groupTopics: number, topicOf: number, rowOf: number): void;
  sweep(groupOffsets: number, groups: number, hasTopics: boolean): void;
}

/** The sizes of the kernel's classes. A partner's row has a header, and room for all its topics. */
const WORDS = { topic: 8, header: 1, entry: 2 };

/** A chain of collapsed Gibbs sampling for LDA, which assembly/gibbs.ts describes and runs. */
export class GibbsSampler {
  /** By token: its topic. */
  readonly topicOf: Uint16Array;
  /** Draws every token's topic anew. */
  readonly sweep: () => void;

  /** `smoothing` is β·|T|. */
  constructor(tokens: Tokens, topics: number, smoothing: number, seed: number) {
    const { groupOffsets, partners, partnerLengths } = tokens;
    let rows = 0;
    const rowStarts = partnerLengths.map((length) => {
      const start = rows;
      rows += WORDS.header + WORDS.entry * Math.min(length, topics);
      return start;
    });
    const words = {
      topics: WORDS.topic * topics,
      groupTopics: topics,
      groupOffsets: groupOffsets.length,
      topicOf: partners.length / 2,
      rowOf: partners.length,
      rows,
    };
    const work = { name: `Learning ${topics} topics`, settingToLower: "topics" };
    const kernel = loadKernel<Exports, keyof typeof words>(wasm, words, work);
    const { exports, buffer, addresses: at } = kernel;
    new Int32Array(buffer, at.groupOffsets).set(groupOffsets);
    const rowAddresses = rowStarts.map((start) => at.rows + 4 * start);
    pick(rowAddresses, partners, new Int32Array(buffer, at.rowOf, partners.length));
    exports.setMemory(at.topics, at.groupTopics, at.topicOf, at.rowOf);
    exports.setModel(topics, smoothing, tokens.groupPrior, tokens.partnerPrior, seed);

    this.topicOf = new Uint16Array(buffer, at.topicOf, partners.length);
    this.sweep = () => exports.sweep(at.groupOffsets, groupOffsets.length - 1, true);
    // Each token gets its first topic given the tokens before it, a far better start than chance.
    exports.sweep(at.groupOffsets, groupOffsets.length - 1, false);
  }
}
