import type { ScorePart, ScoreSource } from "./score-part.ts";

const SENTENCES: Readonly<Record<ScoreSource, (posts: number) => string>> = {
  POPULARITY: () => "It is widely used.",
  FREQUENCY: (posts) => `It is in ${countOf(posts, "post")} of the user.`,
  RECENCY: () => "The user has used it, and later uses count more.",
  ACTIVATION: (posts) =>
    `It is in ${countOf(posts, "post")} of the user, and those on similar resources count more.`,
  ASSOCIATION: () => "It goes with the resource's tags.",
  IMITATION: (posts) => `It is in ${countOf(posts, "post")} on this resource.`,
  SIMILAR_USERS: () => "Users with similar tags have used it.",
  USER: () => "It suits the user's tags.",
  RESOURCE: () => "It suits the resource's tags.",
  CONTENT: () => "It is common among tagged texts.",
  MODEL: () => "The model as a whole favours it.",
};

/** A plain sentence for each part that raises the score, the weightiest first. */
export function reasonsOf(parts: readonly ScorePart[]): string[] {
  const sentences = parts
    .filter(({ value }) => value > 0)
    .sort((left, right) => right.value - left.value)
    .map(({ reason, source, posts = [] }) => reason ?? SENTENCES[source](posts.length));
  return [...new Set(sentences)];
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
