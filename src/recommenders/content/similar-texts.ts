import { selectBest } from "../../basics/select-best.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { UNKNOWN } from "../../folksonomy/names.ts";
import { TagScores } from "../tag-scores.ts";
import { hasText, NO_TEXT } from "./corpus.ts";
import { wordsOfText } from "./terms.ts";
import { textsWithTerm, vectorOf, type WeightedTerm } from "./text-index.ts";
import type { TextModel } from "./text-model.ts";

const NEIGHBORS = 60;
/** A search reads the rarest terms first, so index entries past this many hardly change its result. */
const MAX_ENTRIES_READ = 12_000;
/** Posts since training are read again for each version of the data, so only the latest are. */
const [MAX_NEW_POSTS, MAX_NEW_CHARACTERS] = [1000, 200_000];

/** A tagged text that is like the request's. */
export interface SimilarText {
  readonly resource: number;
  readonly cosine: number;
  readonly tags: Int32Array;
  /** For each tag, the share of the text's posts that have it. A single new post has none. */
  readonly shares?: Float32Array;
}

/** Finds the texts with the highest cosine, among those of training and of the posts since. */
export class SimilarTexts {
  private readonly folksonomy: Folksonomy;
  private readonly model: TextModel;
  /** Their texts are numbered after the model's. */
  private readonly newPosts: number[] = [];
  private readonly newTextsByTerm = new Map<string, { text: number; weight: number }[]>();
  private readonly newTextOfResource = new Map<number, number>();
  /** By text. `TagScores` serves for any ids of which only a few get a score. */
  private readonly cosines: TagScores;

  constructor(folksonomy: Folksonomy, model: TextModel) {
    this.folksonomy = folksonomy;
    this.model = model;
    this.foldInNewPosts();
    this.cosines = new TagScores(model.resourceOfText.length + this.newPosts.length);
  }

  /** The most similar first. */
  find(vector: readonly WeightedTerm[]): SimilarText[] {
    const { cosines, model } = this;
    const { offsets, values: texts, weights } = model.index.textsByTerm;
    const rarestFirst = vector.toSorted(
      (left, right) => textsWithTerm(model.index, left.id) - textsWithTerm(model.index, right.id),
    );
    cosines.clear();
    let allowed = MAX_ENTRIES_READ;
    for (const { term, id, weight } of rarestFirst) {
      for (const other of this.newTextsByTerm.get(term) ?? []) {
        cosines.add(other.text, weight * other.weight);
      }
      if (id === UNKNOWN) continue;
      const end = offsets[id + 1];
      const start = Math.max(offsets[id], end - allowed);
      // Later texts win ties, and the best are chosen far sooner if they come first.
      for (let entry = end - 1; entry >= start; entry--)
        cosines.add(texts[entry], weight * weights[entry]);
      allowed -= end - start;
    }
    const best = new Int32Array(NEIGHBORS);
    const { tags: ids, size, values } = cosines;
    const count = selectBest({ ids, size, values, floor: 0, compareTied: (a, b) => b - a }, best);
    return Array.from(best.subarray(0, count), (text) => this.similarText(text));
  }

  /** The cosine between a resource's text and the one that was last searched for. */
  cosineOf(resource: number): number {
    const text = this.newTextOfResource.get(resource) ?? this.trainedTextOf(resource);
    return text === NO_TEXT ? 0 : this.cosines.values[text];
  }

  private similarText(text: number): SimilarText {
    const { resourceOfText, tagsOfText } = this.model;
    const cosine = this.cosines.values[text];
    if (text >= resourceOfText.length) {
      const post = this.newPosts[text - resourceOfText.length];
      const { folksonomy } = this;
      return { resource: folksonomy.posts.resource[post], cosine, tags: folksonomy.tagsOf(post) };
    }
    const [start, end] = [tagsOfText.offsets[text], tagsOfText.offsets[text + 1]];
    const [tags, shares] = [
      tagsOfText.values.subarray(start, end),
      tagsOfText.weights.subarray(start, end),
    ];
    return { resource: resourceOfText[text], cosine, tags, shares };
  }

  private trainedTextOf(resource: number): number {
    return this.model.textOfResource[resource] ?? NO_TEXT;
  }

  private foldInNewPosts(): void {
    const { folksonomy, model, newPosts, newTextsByTerm } = this;
    const { user: users, resource: resources } = folksonomy.posts;
    const first = Math.max(0, folksonomy.postCount - MAX_NEW_POSTS);
    let characters = 0;
    for (let post = users.length - 1; post >= first && characters < MAX_NEW_CHARACTERS; post--) {
      if (this.trainedTextOf(resources[post]) !== NO_TEXT) continue;
      const content = folksonomy.postTextOf(users[post], resources[post]);
      if (!hasText(content)) continue;
      characters += content.title.length + content.description.length;
      const text = model.resourceOfText.length + newPosts.push(post) - 1;
      this.newTextOfResource.set(resources[post], text);
      for (const { term, weight } of vectorOf(model.index, wordsOfText(content))) {
        if (!newTextsByTerm.has(term)) newTextsByTerm.set(term, []);
        newTextsByTerm.get(term)!.push({ text, weight });
      }
    }
  }
}
