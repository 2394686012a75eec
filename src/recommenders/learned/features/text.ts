import type { Column } from "../candidates.ts";
import type { Evidence } from "../evidence.ts";
import { relative, type FeatureGroup } from "./feature.ts";

export const TEXT: FeatureGroup = {
  name: "text",
  source: "CONTENT",
  features: {
    namedInTitle: [
      "How often the tag is used when a title names it, as this one does",
      ({ candidates, signals }) => candidates.read(signals.content.title.named),
    ],
    titleWords: [
      "How often the title's words bring the tag",
      ({ candidates, signals }) => candidates.read(signals.content.title.byWords),
    ],
    namedInDescription: [
      "How often the tag is used when a description names it, as this one does",
      ({ candidates, signals }) => candidates.read(signals.content.description.named),
    ],
    descriptionWords: [
      "How often the description's words bring the tag",
      ({ candidates, signals }) => candidates.read(signals.content.description.byWords),
    ],
    content: ["CONTENT: all four together", content],
    relativeContent: ["CONTENT, relative to the best tag's", (e) => relative(content(e))],
  },
};

function content({ candidates, signals }: Evidence): Column {
  return candidates.read(signals.content.combined);
}
