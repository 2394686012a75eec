import type { Column } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import { relative, type FeatureGroup } from "./feature.ts";

export const TEXT: FeatureGroup = {
  name: "text",
  source: "CONTENT",
  features: {
    namedInTitle: [
      "How often the tag is used when a title names it, as this one does",
      ({ candidates, signals }) => candidates.read(signals.titleNames),
    ],
    titleWords: [
      "How often the title's words bring the tag",
      ({ candidates, signals }) => candidates.read(signals.titleWords),
    ],
    namedInDescription: [
      "How often the tag is used when a description names it, as this one does",
      ({ candidates, signals }) => candidates.read(signals.descriptionNames),
    ],
    descriptionWords: [
      "How often the description's words bring the tag",
      ({ candidates, signals }) => candidates.read(signals.descriptionWords),
    ],
    content: ["CONTENT: all four together", content],
    relativeContent: ["CONTENT, relative to the best tag's", (e) => relative(content(e))],
  },
};

function content({ candidates, signals }: Evidence): Column {
  return candidates.map(
    (tag) =>
      signals.titleNames.values[tag] +
      signals.titleWords.values[tag] +
      0.5 * (signals.descriptionNames.values[tag] + signals.descriptionWords.values[tag]),
  );
}
