import type { TrailSubset } from "./subsets.ts";

type Label = readonly [family: string, title: string, explanation: string];

/** For readers: what the paper divides the transitions by, what it calls each subset, and what is in it. */
export const SUBSET_LABELS: Record<TrailSubset, Label> = {
  OVERALL: ["Everyone", "Overall", "All transitions."],
  INSIDE: ["Whose pages", "Inside navigation", "Users moving between their own pages."],
  OUTSIDE: ["Whose pages", "Outside navigation", "Users moving between pages that are not theirs."],
  MALE: ["Gender", "Male users", "Users who gave their gender as male."],
  FEMALE: ["Gender", "Female users", "Users who gave their gender as female."],
  NEUTRAL: ["Gender", "Neutral users", "Users who gave no gender."],
  SHORT_TERM: [
    "Usage continuity",
    "Short-term users",
    "Users who were active for less than half a year, by default.",
  ],
  LONG_TERM: [
    "Usage continuity",
    "Long-term users",
    "Users who were active for half a year or more, by default.",
  ],
  CATEGORIZERS: [
    "Tagger classes",
    "Categorizers",
    "Users with few distinct tags for their number of resources.",
  ],
  DESCRIBERS: [
    "Tagger classes",
    "Describers",
    "Users with many distinct tags for their number of resources.",
  ],
  SPECIALISTS: ["Tagger classes", "Specialists", "Users whose tagging keeps to a few tags."],
  GENERALISTS: ["Tagger classes", "Generalists", "Users whose tagging is spread over many tags."],
};
