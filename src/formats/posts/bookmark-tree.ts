import { Parser } from "htmlparser2";
import { MalformedRow, type Batch } from "../reading/rows.ts";
import { countLineBreaks } from "../reading/text.ts";
import { plainText } from "./markup.ts";
import type { Bookmark } from "./personal-export.ts";

const ROWS_IN_BATCH = 2_000;
const MAX_FOLDER_DEPTH = 100;

/** Where lists and entries start and end. An address is passed over, since it may hold markup. */
const BOUNDARY = /<a\s+href="[^"]*"|<(\/?dl|dt)(?=[\s>])/gi;

/** The folders that a browser makes by itself, where it does not mark them with an attribute. */
const ROOT_FOLDER =
  /^(?:(?:other|mobile|unsorted|synced) (?:bookmarks|favou?rites)|(?:bookmarks|favou?rites)(?: ?(?:bar|toolbar|menu))?|reading list)$/i;
const ROOT_ATTRIBUTES = ["personal_toolbar_folder", "unfiled_bookmarks_folder"];

interface Element {
  readonly name: string;
  readonly attributes: Partial<Record<string, string>>;
  text: string;
}

interface Piece {
  /** The tag that it starts with: `dl`, `/dl` or `dt`. */
  readonly kind: string;
  readonly html: string;
  readonly line: number;
}

/**
 * The bookmarks of a Netscape bookmark file. Each entry is parsed by itself, so that an element
 * that is never closed, or markup in a note, cannot swallow the entries after it.
 */
export function* bookmarksOf(html: string): Generator<Batch<Bookmark>> {
  let batch: Batch<Bookmark> = { rows: [], lines: [] };
  /** For each open list, its folder's name; or null if it is markup in a bookmark's note. */
  const lists: (string | null)[] = [];
  let heading: string | undefined;
  let isInNote = false;
  for (const piece of piecesOf(html)) {
    const [entry, note] = cutAtNote(piece.html);
    const elements = elementsOf(entry);
    const add = (row: Bookmark | MalformedRow): unknown =>
      (batch.lines[batch.rows.push(row) - 1] = piece.line);
    if (piece.kind === "dl") lists.push(heading ?? (isInNote ? null : ""));
    if (piece.kind === "/dl" && lists.pop() !== null) isInNote = false;
    if (piece.kind !== "dt") heading = undefined;
    if (elements.length === 0 && /^<dt[^>]*>\s*<a\s/i.test(entry))
      add(new MalformedRow("the bookmark breaks off."));

    for (const element of elements) {
      const isExported = "add_date" in element.attributes || "tags" in element.attributes;
      if (isInNote && !isExported && (piece.kind !== "dt" || lists.at(-1) === null)) continue;
      heading = element.name === "h3" ? folderName(element, lists.length) : undefined;
      isInNote = element.name === "a" && note !== undefined;
      if (element.name !== "a") continue;
      if (lists.length <= MAX_FOLDER_DEPTH) add(bookmarkOf(element, note, lists));
      else add(new MalformedRow(`folders may be nested ${MAX_FOLDER_DEPTH} deep.`));
    }
    if (batch.rows.length >= ROWS_IN_BATCH) {
      yield batch;
      batch = { rows: [], lines: [] };
    }
  }
  yield batch;
}

function* piecesOf(html: string): Generator<Piece> {
  let [kind, start, line] = ["", 0, 1];
  for (const { 1: nextKind, index } of html.matchAll(BOUNDARY)) {
    if (!nextKind) continue;
    const piece = { kind, html: html.slice(start, index), line };
    yield piece;
    [kind, start, line] = [nextKind.toLowerCase(), index, line + countLineBreaks(piece.html)];
  }
  yield { kind, html: html.slice(start), line };
}

function cutAtNote(html: string): [entry: string, note: string | undefined] {
  const start = html.search(/<dd[\s>]/i);
  return start < 0 ? [html, undefined] : [html.slice(0, start), html.slice(start)];
}

/** The links and folder headings in a fragment. */
function elementsOf(html: string): Element[] {
  const elements: Element[] = [];
  let open: Element | undefined;
  new Parser({
    onopentag(name, attributes) {
      if (name === "a" || name === "h3") elements.push((open = { name, attributes, text: "" }));
    },
    ontext: (text) => open && (open.text += text),
    onclosetag: (name) => name === open?.name && (open = undefined),
  }).end(html);
  return elements;
}

function folderName({ attributes, text }: Element, depth: number): string {
  const isMarked = ROOT_ATTRIBUTES.some((name) => name in attributes);
  return isMarked || (depth <= 1 && ROOT_FOLDER.test(text.trim())) ? "" : text;
}

function bookmarkOf(
  { attributes, text }: Element,
  note: string = "",
  lists: (string | null)[],
): Bookmark {
  const tags = (attributes.tags ?? "").split(",").filter((tag) => tag.trim() !== "");
  return {
    url: attributes.href ?? "",
    title: text,
    note: plainText(note),
    tags: tags.length > 0 ? tags : lists.filter((name) => name !== null),
    time: attributes.add_date ?? "",
    isPrivate: /^(?:1|true|yes)$/i.test(attributes.private?.trim() ?? ""),
  };
}
