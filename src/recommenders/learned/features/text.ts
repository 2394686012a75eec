import { bisect } from "../../../basics/bisect.ts";
import type { NamedTag } from "../../content/named-tags.ts";
import type { Field } from "../../content/terms.ts";
import { wordsOf } from "../../../folksonomy/words.ts";
import type { Column } from "../candidates.ts";
import type { FeatureInputs } from "../feature-inputs.ts";
import { relative, type FeatureGroup } from "./feature.ts";

/** Below any score of the network. */
const NO_SCORE = -100;

/** What the text model makes of the title's and the description's words. */
export const WORDS: FeatureGroup = {
  name: "words",
  source: "CONTENT",
  features: {
    wordScore: [
      "The text network's score for the tag",
      ({ candidates, signals }) =>
        candidates.map((tag) => signals.text.networkScoreOf(tag) ?? NO_SCORE),
    ],
    wordShare: [
      "That score, as a share of all tags'",
      ({ candidates, signals }) => candidates.read(signals.text.byWords),
    ],
    relativeWordShare: [
      "That share, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.text.byWords)),
    ],
    content: [
      "CONTENT: words, similar texts and names together",
      ({ candidates, signals }) => candidates.read(signals.text.combined),
    ],
    relativeContent: [
      "CONTENT, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.text.combined)),
    ],
    textLength: [
      "The number of words in the text",
      ({ signals: { text } }) => text.words.title.length + text.words.description.length,
    ],
  },
};

/** The tags of texts that are like this one. */
export const SIMILAR_TEXTS: FeatureGroup = {
  name: "similarTexts",
  source: "CONTENT",
  features: {
    similarTexts: [
      "The tag's share of the most similar texts",
      ({ candidates, signals }) => candidates.read(signals.text.bySimilarTexts),
    ],
    relativeSimilarTexts: [
      "That share, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.text.bySimilarTexts)),
    ],
    closestTexts: ["That share, the very closest texts weighing far more", closestTexts],
    closestText: [
      "The most similar text that has the tag",
      (inputs) => overSimilarTexts(inputs, (most, cosine) => Math.max(most, cosine)),
    ],
    similarTextsLift: [
      "How many of the similar texts have the tag, relative to its popularity",
      (inputs) =>
        overSimilarTexts(inputs, (sum, cosine) => sum + cosine).map(
          (sum, index) => sum / (inputs.folksonomy.tagCounts[inputs.candidates.tags[index]] + 5),
        ),
    ],
    bestTextSimilarity: [
      "How similar the most similar of all texts is",
      ({ signals }) => signals.text.similar.at(0)?.cosine ?? 0,
    ],
    ownSimilarTexts: [
      "The tag's share of the user's posts, those with similar texts weighing more",
      ({ own }) => own.share(({ textSimilarity }) => textSimilarity ** 3, 0.01),
    ],
    closestOwnText: [
      "The most similar text that the user gave the tag",
      ({ own }) => own.max(({ textSimilarity }) => textSimilarity).map((most) => Math.max(most, 0)),
    ],
  },
};

/** Whether, where and how often the text names the tag. */
export const NAMES: FeatureGroup = {
  name: "names",
  source: "CONTENT",
  features: {
    namedInTitle: [
      "How often the tag is used when a title names it, as this one does",
      (inputs) => ifNamed(inputs, "title", ({ uptake }) => uptake),
    ],
    namedInDescription: [
      "How often the tag is used when a description names it, as this one does",
      (inputs) => ifNamed(inputs, "description", ({ uptake }) => uptake),
    ],
    relativeNamed: [
      "Both rates together, relative to the best tag's",
      ({ candidates, signals }) => relative(candidates.read(signals.text.byName)),
    ],
    namedAlone: [
      "That rate in the title, unless the name only stands inside a longer tag's",
      (inputs) => ifNamed(inputs, "title", ({ uptake, countAlone }) => (countAlone ? uptake : -1)),
    ],
    placeInTitle: [
      "How late in the title the tag is named",
      (inputs) =>
        ifNamed(
          inputs,
          "title",
          ({ start }) => (start + 1) / inputs.signals.text.words.title.length,
        ),
    ],
    timesInDescription: [
      "How often the description names the tag",
      (inputs) => ifNamed(inputs, "description", ({ count, countAlone }) => count + countAlone),
    ],
    partlyInTitle: [
      "How much of the tag's name stands at the beginnings of the title's words",
      (inputs) => partlyNamed(inputs, "title"),
    ],
    partlyInDescription: [
      "How much of the tag's name stands at the beginnings of the description's words",
      (inputs) => partlyNamed(inputs, "description"),
    ],
    namedTags: [
      "How many tags the text is expected to get by naming them",
      ({ signals }) => signals.text.byName.sum(),
    ],
  },
};

function ifNamed(
  { candidates, signals }: FeatureInputs,
  field: Field,
  valueOf: (named: NamedTag) => number,
): Column {
  return candidates.map((tag) => {
    const named = signals.text.named[field].get(tag);
    return named ? valueOf(named) : 0;
  });
}

function overSimilarTexts(
  { candidates, signals }: FeatureInputs,
  fold: (soFar: number, cosine: number, share: number) => number,
): Column {
  const column = candidates.column(0);
  for (const { cosine, tags, shares } of signals.text.similar) {
    for (let index = 0; index < tags.length; index++) {
      const place = candidates.indexOf(tags[index]);
      if (place >= 0) column[place] = fold(column[place], cosine, shares?.[index] ?? 1);
    }
  }
  return column;
}

function closestTexts(inputs: FeatureInputs): Column {
  const weightOf = (cosine: number): number => (cosine * cosine * cosine) ** 2;
  const total = inputs.signals.text.similar.reduce(
    (sum, { cosine }) => sum + weightOf(cosine),
    1e-4,
  );
  return overSimilarTexts(inputs, (sum, cosine, share) => sum + (share * weightOf(cosine)) / total);
}

/** It finds "baking" in "bake", and half of "cast-iron" in "iron". */
function partlyNamed({ folksonomy, candidates, signals }: FeatureInputs, field: Field): Column | 0 {
  if (signals.text.words[field].length === 0) return 0;
  const words = [...new Set(signals.text.words[field])].sort();
  return candidates.map((tag) => {
    let [found, all] = [0, 0];
    for (const part of wordsOf(folksonomy.tags.nameOf(tag))) {
      // In alphabetical order, the word that shares the longest beginning is a neighbour.
      const next = bisect(0, words.length, (index) => words[index] < part);
      const common = Math.max(commonLength(part, words[next - 1]), commonLength(part, words[next]));
      if (common >= Math.min(3, part.length)) found += common;
      all += part.length;
    }
    return all && found / all;
  });
}

function commonLength(word: string, other: string = ""): number {
  let length = 0;
  while (length < word.length && word[length] === other[length]) length++;
  return length;
}
