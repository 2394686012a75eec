import { textReason } from "../content/explain-text.ts";
import { PART_WEIGHTS, TEXT_PARTS } from "../content/text-scores.ts";
import { countOf } from "../reasons.ts";
import type { FeatureInputs } from "./feature-inputs.ts";
import { FEATURES } from "./features/describe.ts";
import { GUESS_FOR_ANY_TAG, WEIGHT_OF_TEXT } from "./features/first-guess.ts";
import { hasTag } from "./post-overlap.ts";

/** A lower cosine between two resources or texts is no likeness worth telling. */
const LEAST_LIKENESS = 0.2;

/** A fact that speaks for the tag, or nothing if it does not hold. */
type Fact = (inputs: FeatureInputs, tag: number) => string | false | undefined;

/** By group of features. The other groups only say which of these to trust. */
const FACTS: Readonly<Record<string, Fact>> = {
  memory({ folksonomy, own }, tag) {
    const uses = own.voters.filter(({ post }) => hasTag(folksonomy, post, tag));
    if (uses.length === 0) return undefined;
    if (own.voters.length === 1) return "It is in the user's last post.";
    const last = uses[0].postsAgo === 0 ? "the last" : `${uses[0].postsAgo + 1} posts ago`;
    return `It is in ${uses.length} of the user's last ${own.voters.length} posts, most recently ${last}.`;
  },
  imitation({ peers }, tag) {
    const count = peers.voters.filter(({ tags }) => tags.includes(tag)).length;
    return count > 0 && `${countOf(count, "other user")} gave it to this resource.`;
  },
  similarResources: ({ folksonomy, pastResources }, tag) =>
    pastResources.voters.some(
      ({ post, resourceSimilarity }) =>
        resourceSimilarity >= LEAST_LIKENESS && hasTag(folksonomy, post, tag),
    ) && "The user gave it to a similar resource.",
  similarUsers: ({ peers }, tag) =>
    peers.voters.some(
      ({ tags, userSimilarity }) => userSimilarity >= LEAST_LIKENESS && tags.includes(tag),
    ) && "A user with similar tags gave it to this resource.",
  association: ({ signals }, tag) =>
    (signals.besideResourceTags.has(tag) && "It goes with the resource's tags.") ||
    (signals.besideUserTags.has(tag) && "It goes with the user's tags."),
  popularity: ({ folksonomy }, tag) => `It is in ${countOf(folksonomy.tagCounts[tag], "post")}.`,
  words: ({ signals }, tag) => textReason(signals.text, "byWords", tag),
  similarTexts: ({ signals }, tag) => textReason(signals.text, "bySimilarTexts", tag),
  names: ({ signals }, tag) => textReason(signals.text, "byName", tag),
};

const GROUP_OF_TEXT_PART = { byWords: "words", bySimilarTexts: "similarTexts", byName: "names" };

/** The facts whose features raise the tag's score, by how much. `credits` are by feature. */
export function mainReasons(inputs: FeatureInputs, tag: number, credits: Float64Array): string[] {
  const byGroup = creditsOfFirstGuess(inputs, tag, credits[0]);
  FEATURES.forEach(({ group }, index) => {
    if (group in FACTS) byGroup.set(group, (byGroup.get(group) ?? 0) + credits[index]);
  });
  const facts = [...byGroup]
    .sort(([, left], [, right]) => right - left)
    .map(([group, credit]) => ({ sentence: FACTS[group](inputs, tag), credit }))
    .filter(({ sentence }) => sentence);
  // An unlikely tag may have no fact that raises its score. It still gets the best one.
  return facts
    .filter(({ credit }, rank) => rank === 0 || credit > 0)
    .map(({ sentence }) => sentence as string);
}

/** How far the tag's first guess exceeds the lowest possible one, split among its terms by size. */
function creditsOfFirstGuess(
  { signals: { baseLevel, imitation, text } }: FeatureInputs,
  tag: number,
  guess: number,
): Map<string, number> {
  const terms: [string, number][] = [
    ["memory", baseLevel.values[tag]],
    ["imitation", imitation.values[tag]],
    ...TEXT_PARTS.map((part): [string, number] => [
      GROUP_OF_TEXT_PART[part],
      WEIGHT_OF_TEXT * PART_WEIGHTS[part] * text[part].values[tag],
    ]),
  ];
  const total = terms.reduce((sum, [, term]) => sum + term, 0);
  const credit = guess - Math.log(GUESS_FOR_ANY_TAG);
  return new Map(terms.map(([group, term]) => [group, total && (credit * term) / total]));
}
