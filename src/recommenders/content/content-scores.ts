import { row } from "../../basics/rows.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { Names, UNKNOWN } from "../../folksonomy/names.ts";
import type { TagRequest } from "../algorithm.ts";
import { TagScores } from "../tag-scores.ts";
import { addTagRow } from "../top-tag-rows.ts";
import type { ContentModel } from "./content-model.ts";
import { readText } from "./lexicon.ts";

/** A description says less than a title about which of its subjects is the main one. */
const NAMED_IN_DESCRIPTION = 0.5;

/** The tags that one field of a resource suggests. */
export interface FieldScores {
  /** P(t | the field names t), for each tag that it names. */
  readonly named: TagScores;
  /** The mean of P(t | w) over the field's words, in which a word counts by its rarity. */
  readonly byWords: TagScores;
}

/** The tags that a resource's text suggests. The next request overwrites them. */
export class ContentScores {
  readonly title: FieldScores;
  readonly description: FieldScores;
  /** The weighted sum of all four. */
  readonly combined: TagScores;
  private readonly folksonomy: Folksonomy;
  private readonly model: ContentModel;

  constructor(folksonomy: Folksonomy, model: ContentModel) {
    const empty = (): TagScores => new TagScores(folksonomy.tags.size);
    this.title = { named: empty(), byWords: empty() };
    this.description = { named: empty(), byWords: empty() };
    this.combined = empty();
    this.folksonomy = folksonomy;
    this.model = model;
  }

  /** Reads the request's own text if it has one, and otherwise that of the stored resource. */
  read({ resource, content = this.storedContent(resource) }: TagRequest): void {
    this.readField("title", content.title);
    this.readField("description", content.description);
    this.combined.clear();
    this.combined.addAll(this.title.named, 1);
    this.combined.addAll(this.title.byWords, 1);
    this.combined.addAll(this.description.named, NAMED_IN_DESCRIPTION);
    this.combined.addAll(this.description.byWords, 1);
  }

  private storedContent(resource: number): NonNullable<TagRequest["content"]> {
    if (resource === UNKNOWN) return { title: "", description: "" };
    return {
      title: this.folksonomy.titleOf(resource),
      description: this.folksonomy.descriptionOf(resource),
    };
  }

  private readField(field: "title" | "description", text: string): void {
    const { named, byWords } = this[field];
    const {
      lexicon,
      [field]: { uptake, tagsByWord, rarity },
    } = this.model;
    const { words, mentions } = readText(
      text,
      new Names(lexicon.words),
      new Names(lexicon.spellings),
    );
    named.clear();
    for (const spelling of mentions) {
      for (const tag of row(lexicon.tagsBySpelling, spelling)) {
        if (uptake[tag] > 0) named.add(tag, uptake[tag]);
      }
    }
    byWords.clear();
    const total = words.reduce((sum, word) => sum + rarity[word], 0);
    if (total > 0)
      for (const word of words) addTagRow(byWords, tagsByWord, word, rarity[word] / total);
  }
}
