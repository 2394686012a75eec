import type { Random } from "../basics/random.ts";

/** Words for simulated tags, the most common first. None occurs twice. */
const THEMES = [
  "programming javascript python database testing compiler linux git algorithms api debugging rust",
  "cooking recipes baking bread vegetarian pasta soup spices dessert coffee fermentation curry",
  "astronomy planets telescope galaxies mars comets cosmology eclipse nebula orbit stars moon",
  "music jazz guitar piano composition vinyl harmony opera drums synthesizer blues choir",
  "travel hiking maps trains camping islands mountains cycling hostels sailing packing desert",
  "design typography color layout icons fonts illustration usability posters grids logos sketching",
  "statistics regression bayesian sampling probability visualization clustering surveys inference forecasting variance correlation",
  "history archives medieval rome archaeology empires manuscripts renaissance vikings egypt castles trade",
  "gardening compost seeds tomatoes herbs roses soil pruning bees orchard irrigation greenhouse",
  "photography lenses portrait lighting film landscape exposure darkroom macro camera panorama tripod",
  "psychology memory learning attention cognition language perception sleep habits emotion motivation forgetting",
  "climate energy solar oceans weather forests carbon wind glaciers recycling drought wildlife",
].map((words) => words.split(" "));

/** Tags that suit any subject, and become the most popular of all. */
export const GENERAL_TAGS: readonly string[] =
  "reference toread howto blog article video free inspiration education community".split(" ");

const FACETS = "tips reviews tools news basics research books ideas projects talks".split(" ");

const TITLES: readonly ((first: string, second: string) => string)[] = [
  (first, second) => `Notes on ${first} and ${second}`,
  (first, second) => `A short guide to ${first}, with a look at ${second}`,
  (first, second) => `From ${first} to ${second}`,
  (first, second) => `Ten questions about ${first} and ${second}`,
  (first, second) => `What ${first} can teach us about ${second}`,
  (first, second) => `Getting started with ${first} and ${second}`,
];

/** A subject area that hands out readable names. Topics beyond the twelfth share one. */
export class Theme {
  private readonly words: readonly string[];
  private tagCount = 0;
  private resourceCount = 0;

  private constructor(words: readonly string[]) {
    this.words = words;
  }

  static all(): Theme[] {
    return THEMES.map((words) => new Theme(words));
  }

  /** Plain words first, then "bread-tips", then "bread-tips2". */
  newTag(): string {
    const word = this.words[this.tagCount % this.words.length];
    const compound = Math.floor(this.tagCount++ / this.words.length) - 1;
    if (compound < 0) return word;
    const round = Math.floor(compound / FACETS.length);
    const facet = FACETS[(compound + word.length) % FACETS.length];
    return `${word}-${facet}${round === 0 ? "" : round + 1}`;
  }

  newResourceKey(): string {
    return `${this.words[0]}-${++this.resourceCount}`;
  }

  /** Names the word behind one of the resource's tags, and another word of the theme. */
  titleFor(tags: readonly string[], random: Random): string {
    const stems = tags.map((tag) => tag.split("-", 1)[0]);
    const word = stems.find((stem) => this.words.includes(stem)) ?? this.words[0];
    const other = random.below(this.words.length - 1);
    const second = this.words[this.words[other] === word ? this.words.length - 1 : other];
    return TITLES[random.below(TITLES.length)](word, second);
  }
}
