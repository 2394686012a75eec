import type { Random } from "../../basics/random.ts";
import { TopicCounts } from "./topic-counts.ts";
import type { Tokens } from "./tokens.ts";

/**
 * Exact collapsed Gibbs sampling for LDA (Griffiths and Steyvers 2004). A token of tag t in
 * document d takes topic z in proportion to
 *
 *     (n(d,z) + α) · (n(t,z) + β) / (n(z) + β·|T|),
 *
 * counted without the token itself. Documents and tags play the same part in this, so either can be
 * the *group*, whose tokens are visited together while its counts lie in a dense array; the other
 * is the token's *partner*. With weight(z) = (n(group,z) + group prior) / (n(z) + β·|T|) the mass is
 *
 *     Σ n(partner,z) · weight(z)  +  partner prior · Σ weight(z).
 *
 * The first sum has a term for each of the partner's few topics, and the second is kept up to date,
 * so a token's cost does not grow with the number of topics (after Yao, Mimno and McCallum 2009).
 */
export class GibbsSampler {
  /** By token: its topic. */
  readonly topicOf: Uint16Array;
  private readonly tokens: Tokens;
  private readonly random: Random;
  private readonly partnerCounts: TopicCounts;
  /** β·|T| */
  private readonly smoothing: number;
  /** By topic: n(z), and 1 / (n(z) + β·|T|). */
  private readonly sizes: Int32Array;
  private readonly inverseSizes: Float64Array;
  /** By topic: n(group,z). */
  private readonly groupCounts: Int32Array;
  /** The topics that the group has had during this visit, each once. */
  private readonly groupTopics: Int32Array;
  private readonly isGroupTopic: Uint8Array;
  private groupTopicCount = 0;
  /** Σ n(group,z) / (n(z) + β·|T|) and Σ 1 / (n(z) + β·|T|), the two parts of Σ weight(z). */
  private groupMass = 0.5;
  private priorMass = 0.5;
  private readonly runningTotals: Float64Array;

  /** Each token gets its first topic given the tokens before it, a far better start than chance. */
  constructor(tokens: Tokens, topics: number, smoothing: number, random: Random) {
    this.tokens = tokens;
    this.random = random;
    this.smoothing = smoothing;
    this.topicOf = new Uint16Array(tokens.partners.length);
    this.partnerCounts = new TopicCounts(tokens.partners, tokens.partnerCount, topics);
    this.sizes = new Int32Array(topics);
    this.inverseSizes = new Float64Array(topics).fill(1 / smoothing);
    this.groupCounts = new Int32Array(topics);
    this.groupTopics = new Int32Array(topics);
    this.isGroupTopic = new Uint8Array(topics);
    this.runningTotals = new Float64Array(topics);
    this.visitGroups(false);
  }

  /** Draws every token's topic anew. */
  sweep(): void {
    this.visitGroups(true);
  }

  private visitGroups(hasTopics: boolean): void {
    const { topicOf, partnerCounts } = this;
    const { groupOffsets } = this.tokens;
    this.priorMass = this.inverseSizes.reduce((sum, inverse) => sum + inverse, 0);
    for (let group = 1; group < groupOffsets.length; group++) {
      const start = groupOffsets[group - 1];
      const end = groupOffsets[group];
      this.openGroup(start, hasTopics ? end : start);
      for (let token = start; token < end; token++) {
        const row = partnerCounts.rowOfToken[token];
        const previous = hasTopics ? topicOf[token] : -1;
        if (hasTopics) this.count(previous, -1);
        const topic = this.draw(row, previous);
        this.count(topic, 1);
        if (topic === previous) continue;
        if (hasTopics) partnerCounts.decrement(row, previous);
        partnerCounts.increment(row, topic);
        this.listInGroup(topic);
        topicOf[token] = topic;
      }
    }
  }

  private openGroup(start: number, end: number): void {
    const { topicOf, groupCounts, inverseSizes } = this;
    while (this.groupTopicCount > 0) {
      const topic = this.groupTopics[--this.groupTopicCount];
      groupCounts[topic] = this.isGroupTopic[topic] = 0;
    }
    let mass = 0;
    for (let token = start; token < end; token++) {
      const topic = topicOf[token];
      if (groupCounts[topic]++ === 0) this.listInGroup(topic);
      mass += inverseSizes[topic];
    }
    this.groupMass = mass;
  }

  private listInGroup(topic: number): void {
    if (this.isGroupTopic[topic] === 1) return;
    this.isGroupTopic[topic] = 1;
    this.groupTopics[this.groupTopicCount++] = topic;
  }

  private count(topic: number, change: number): void {
    const before = this.inverseSizes[topic];
    const after = 1 / ((this.sizes[topic] += change) + this.smoothing);
    const inGroup = (this.groupCounts[topic] += change);
    this.inverseSizes[topic] = after;
    this.groupMass += inGroup * after - (inGroup - change) * before;
    this.priorMass += after - before;
  }

  /** The partner's row still counts the token under `previous`, as most tokens keep their topic. */
  private draw(row: number, previous: number): number {
    const { groupCounts, inverseSizes, runningTotals } = this;
    const { groupPrior, partnerPrior } = this.tokens;
    const { cells } = this.partnerCounts;
    let partnerMass = 0;
    for (let cell = row + 1, end = cell + cells[row], term = 0; cell < end; cell += 2) {
      const topic = cells[cell];
      const count = cells[cell + 1] - Number(topic === previous);
      partnerMass += count * (groupCounts[topic] + groupPrior) * inverseSizes[topic];
      runningTotals[term++] = partnerMass;
    }
    const sharedMass = partnerPrior * (this.groupMass + groupPrior * this.priorMass);
    const point = this.random.next() * (partnerMass + sharedMass);
    if (point >= partnerMass) return this.drawByWeight((point - partnerMass) / partnerPrior);
    let term = 0;
    while (runningTotals[term] <= point) term++;
    return cells[row + 1 + 2 * term];
  }

  /** The topic at `point` of Σ weight(z): one of the group's, or else any, by rejection. */
  private drawByWeight(point: number): number {
    const { groupTopics, groupCounts, inverseSizes, random } = this;
    let rest = point;
    for (let index = 0; index < this.groupTopicCount; index++) {
      const topic = groupTopics[index];
      rest -= groupCounts[topic] * inverseSizes[topic];
      if (rest < 0) return topic;
    }
    for (;;) {
      const topic = random.below(inverseSizes.length);
      if (random.next() < this.smoothing * inverseSizes[topic]) return topic;
    }
  }
}
