import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { UNKNOWN } from "../../folksonomy/names.ts";
import type { PostText, TagRequest } from "../algorithm.ts";
import { effectOfInput, HiddenLayer } from "../network/network.ts";
import { TagScores } from "../tag-scores.ts";
import { namedTagFinder, type NamedTag } from "./named-tags.ts";
import { SimilarTexts, type SimilarText } from "./similar-texts.ts";
import { FIELDS, isWholeWord, wordsOfText, type Field, type Words } from "./terms.ts";
import { vectorOf, type WeightedTerm } from "./text-index.ts";
import type { TextModel } from "./text-model.ts";

/** The network scores this many of the most frequent tags, and those that are proposed otherwise. */
const TAGS_ALWAYS_SCORED = 512;
/** The network's scores are divided by this, since its loss makes it too sure of its best tag. */
const TEMPERATURE = 1.5;
/** Most tags score below this share of the best, and would only slow down what follows. */
const LEAST_SHARE_OF_BEST = 0.003;
/** Added to the votes of the similar texts, so that a few weak matches give only small shares. */
const ABSTAINING = 0.05;
const KEY_WORDS = 3;

export const TEXT_PARTS = ["byWords", "bySimilarTexts", "byName"] as const;
export type TextPart = (typeof TEXT_PARTS)[number];
export const PART_WEIGHTS: Readonly<Record<TextPart, number>> = {
  byWords: 1,
  bySimilarTexts: 0.5,
  byName: 0.3,
};

/** The tags that a request's text suggests. The next request overwrites them. */
export class TextScores {
  /** The softmax of the network's scores. */
  readonly byWords: TagScores;
  /** The tag's share of the most similar texts, each weighted by its squared cosine. */
  readonly bySimilarTexts: TagScores;
  /** How often a text that names the tag, as this one does, gets it. */
  readonly byName: TagScores;
  /** The weighted sum of the three. */
  readonly combined: TagScores;
  words!: Words;
  named!: Readonly<Record<Field, ReadonlyMap<number, NamedTag>>>;
  similar!: readonly SimilarText[];
  readonly search: SimilarTexts;
  private readonly folksonomy: Folksonomy;
  private readonly model: TextModel;
  private readonly findNamed: ReturnType<typeof namedTagFinder>;
  private readonly hidden: HiddenLayer;
  /** The terms that the network knows. */
  private inputs: readonly WeightedTerm[] = [];

  constructor(folksonomy: Folksonomy, model: TextModel) {
    const empty = (): TagScores => new TagScores(folksonomy.tags.size);
    this.byWords = empty();
    this.bySimilarTexts = empty();
    this.byName = empty();
    this.combined = empty();
    this.folksonomy = folksonomy;
    this.model = model;
    this.search = new SimilarTexts(folksonomy, model);
    this.findNamed = namedTagFinder(folksonomy, model);
    this.hidden = new HiddenLayer(model.network);
  }

  read(request: TagRequest): void {
    this.words = wordsOfText(request.content ?? this.storedText(request));
    const vector = vectorOf(this.model.index, this.words);
    this.scoreByName();
    this.scoreBySimilarTexts(vector);
    this.scoreByWords(vector);
    this.combined.clear();
    for (const part of TEXT_PARTS) this.combined.addAll(this[part], PART_WEIGHTS[part]);
  }

  /** The network's score, or nothing if it knows neither the tag nor any of the text's terms. */
  networkScoreOf(tag: number): number | undefined {
    const row = this.model.network.rowOfTag[tag];
    return row >= 0 && this.inputs.length > 0 ? this.hidden.scoreOf(row) : undefined;
  }

  /** The words of the text that raise the network's score for the tag most. */
  keyWordsFor(tag: number): string[] {
    const { network } = this.model;
    if (this.networkScoreOf(tag) === undefined) return [];
    const effects = this.inputs
      .filter(({ term }) => isWholeWord(term))
      .map(({ term, id, weight }) => ({
        term,
        effect: weight * effectOfInput(network, network.rowOfTerm[id], network.rowOfTag[tag]),
      }))
      .sort((left, right) => right.effect - left.effect);
    return effects
      .slice(0, KEY_WORDS)
      .filter(({ effect }) => effect > Math.max(0, effects[0].effect / 4))
      .map(({ term }) => term);
  }

  private storedText({ user, resource }: TagRequest): PostText {
    if (resource === UNKNOWN) return { title: "", description: "" };
    return this.folksonomy.postTextOf(user, resource);
  }

  private scoreByName(): void {
    const { words, byName } = this;
    this.named = {
      title: this.findNamed("title", words.title),
      description: this.findNamed("description", words.description),
    };
    byName.clear();
    for (const field of FIELDS) {
      for (const [tag, { uptake }] of this.named[field]) {
        byName.add(tag, uptake * (1 - byName.values[tag]));
      }
    }
  }

  private scoreBySimilarTexts(vector: readonly WeightedTerm[]): void {
    const votes = this.bySimilarTexts;
    this.similar = this.search.find(vector);
    const total = this.similar.reduce((sum, { cosine }) => sum + cosine ** 2, ABSTAINING);
    votes.clear();
    for (const { cosine, tags, shares } of this.similar) {
      for (let index = 0; index < tags.length; index++) {
        votes.add(tags[index], ((shares?.[index] ?? 1) * cosine * cosine) / total);
      }
    }
  }

  private scoreByWords(vector: readonly WeightedTerm[]): void {
    const { hidden, byWords } = this;
    const { rowOfTerm, tagOfRow } = this.model.network;
    this.inputs = vector.filter(({ id }) => rowOfTerm[id] >= 0);
    hidden.clear();
    byWords.clear();
    if (this.inputs.length === 0) return;
    for (const { id, weight } of this.inputs) hidden.addInput(rowOfTerm[id], weight);
    const rows = this.rowsToScore();
    const odds = new Float64Array(rows.length);
    let [best, total] = [0, 0];
    for (let index = 0; index < rows.length; index++) {
      total += odds[index] = Math.exp(hidden.scoreOf(rows[index]) / TEMPERATURE);
      best = Math.max(best, odds[index]);
    }
    for (let index = 0; index < rows.length; index++) {
      if (odds[index] < LEAST_SHARE_OF_BEST * best) continue;
      byWords.add(tagOfRow[rows[index]], odds[index] / total);
    }
  }

  private rowsToScore(): number[] {
    const { rowOfTag, tagOfRow } = this.model.network;
    const rows: number[] = [];
    while (rows.length < Math.min(TAGS_ALWAYS_SCORED, tagOfRow.length)) rows.push(rows.length);
    const proposed = new Set<number>();
    for (const { tags, size } of [this.byName, this.bySimilarTexts]) {
      for (let index = 0; index < size; index++) {
        if (rowOfTag[tags[index]] >= TAGS_ALWAYS_SCORED) proposed.add(rowOfTag[tags[index]]);
      }
    }
    return rows.concat([...proposed]);
  }
}
