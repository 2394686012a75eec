import { normalized } from "../../basics/unicode.ts";
import type { Folksonomy } from "../../folksonomy/folksonomy.ts";
import { postsWithTag } from "../history.ts";
import type { ScorePart, WeightedPost } from "../score-part.ts";
import { FIELDS } from "./terms.ts";
import { PART_WEIGHTS, TEXT_PARTS, type TextPart, type TextScores } from "./text-scores.ts";

/** The parts of a tag's `combined` score in the text that was read last. */
export function explainText(folksonomy: Folksonomy, text: TextScores, tag: number): ScorePart[] {
  return TEXT_PARTS.filter((part) => text[part].has(tag)).map((part) => ({
    source: "CONTENT",
    value: PART_WEIGHTS[part] * text[part].values[tag],
    reason: textReason(text, part, tag),
    posts: part === "bySimilarTexts" ? similarPosts(folksonomy, text, tag) : undefined,
  }));
}

/** What one part of the text model has to say for the tag. */
export function textReason(text: TextScores, part: TextPart, tag: number): string | undefined {
  if (part === "byName") {
    const field = FIELDS.find((field) => text.named[field].has(tag));
    return field && `The ${field} names it.`;
  }
  if (part === "byWords") {
    const words = text.keyWordsFor(tag).map((word) => `“${normalized(word)}”`);
    return words.length > 0 ? `It often goes with ${words.join(", ")}.` : undefined;
  }
  const count = text.similar.filter(({ tags }) => tags.includes(tag)).length;
  if (count === 0) return undefined;
  return count === 1 ? "A similar text has it." : `${count} similar texts have it.`;
}

function similarPosts(folksonomy: Folksonomy, text: TextScores, tag: number): WeightedPost[] {
  // A resource can have several texts. The most similar comes last here, and is the one kept.
  const cosines = new Map(
    text.similar.toReversed().map(({ resource, cosine }) => [resource, cosine]),
  );
  return [...cosines].flatMap(([resource, cosine]) =>
    postsWithTag(folksonomy, folksonomy.postsOfResource(resource), tag, () => cosine),
  );
}
