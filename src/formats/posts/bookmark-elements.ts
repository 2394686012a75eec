import { MalformedRow } from "../reading/rows.ts";
import { markupParser, plainText } from "./markup.ts";
import type { Bookmark } from "./personal-export.ts";

export const CUT_OFF: MalformedRow = new MalformedRow(
  "the file is cut off before the end of its list, so bookmarks may be missing. Export it again.",
);

/** linkding keeps its own marks among the tags, and appends the owner's private notes to the note. */
const LINKDING_MARK = /^linkding:/;
const LINKDING_NOTES = "[linkding-notes]";

export interface Element {
  readonly name: string;
  readonly attributes: Partial<Record<string, string>>;
  text: string;
}

/** The links and folder headings in a fragment. */
export function elementsOf(html: string, heading: string = "h3"): Element[] {
  const elements: Element[] = [];
  let open: Element | undefined;
  markupParser({
    onopentag(name, attributes) {
      if (name === "a" || name === heading) elements.push((open = { name, attributes, text: "" }));
    },
    ontext: (text) => open && (open.text += text),
    onclosetag: (name) => name === open?.name && (open = undefined),
  }).end(html);
  return elements;
}

/** A link with no tags takes the names of its folders. Null stands for a list that is no folder. */
export function bookmarkOf(
  { attributes, text }: Element,
  note: string | undefined,
  folders: readonly (string | null)[],
  tagSeparator: string,
): Bookmark {
  const tags = (attributes.tags ?? "")
    .split(tagSeparator)
    .filter((tag) => tag.trim() !== "" && !LINKDING_MARK.test(tag));
  return {
    url: attributes.href ?? "",
    title: text,
    note: note ? plainText(note.split(LINKDING_NOTES, 1)[0]) : "",
    tags: tags.length > 0 ? tags : folders.filter((name) => name !== null),
    time: attributes.add_date ?? attributes.time_added ?? "",
    isPrivate: /^(?:1|true|yes)$/i.test(attributes.private?.trim() ?? ""),
  };
}
