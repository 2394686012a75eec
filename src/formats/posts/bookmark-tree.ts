import { addRow, attempt, MalformedRow, ROWS_IN_BATCH, type Batch } from "../reading/rows.ts";
import { countLineBreaks } from "../reading/text.ts";
import { bookmarkOf, CUT_OFF, elementsOf, type Element } from "./bookmark-elements.ts";
import type { Bookmark } from "./personal-export.ts";

const MAX_FOLDER_DEPTH = 100;

/** Where lists and entries start and end. An address is passed over, since it may hold markup. */
const BOUNDARY = /<a\s+href="[^"\n]*"|<(\/?dl|dt)(?=[\s>])/gi;

/** The folders that a browser makes by itself, where it does not mark them with an attribute. */
const ROOT_FOLDER =
  /^(?:(?:other|mobile|unsorted|synced) (?:bookmarks|favou?rites)|(?:bookmarks|favou?rites)(?: ?(?:bar|toolbar|menu))?|reading list)$/i;
const ROOT_ATTRIBUTES = ["personal_toolbar_folder", "unfiled_bookmarks_folder"];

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
export function* bookmarksOf(html: string, tagSeparator: string): Generator<Batch<Bookmark>> {
  const tree = new BookmarkTree(tagSeparator);
  let batch: Batch<Bookmark> = { rows: [], lines: [] };
  for (const piece of piecesOf(html)) {
    for (const row of [attempt((next) => tree.read(next), piece)].flat())
      addRow(batch, row, piece.line);
    if (batch.rows.length >= ROWS_IN_BATCH) {
      yield batch;
      batch = { rows: [], lines: [] };
    }
  }
  // A fragment of HTML need not close its lists, but a whole export does.
  const isExport = /NETSCAPE-Bookmark-file/i.test(html.slice(0, 1024));
  if (isExport && tree.isCutOff) addRow(batch, CUT_OFF, countLineBreaks(html.trimEnd()) + 1);
  yield batch;
}

/** Follows where in the tree of folders each piece stands. */
class BookmarkTree {
  /** For each open list, its folder's name; or null if it is markup in a bookmark's note. */
  private readonly lists: (string | null)[] = [];
  private heading: string | undefined;
  private isInNote = false;
  private hasListInNote = false;
  private latestKind = "";
  private readonly tagSeparator: string;

  constructor(tagSeparator: string) {
    this.tagSeparator = tagSeparator;
  }

  /** Whether the file ended inside a folder. A list that someone left open in a note does not count. */
  get isCutOff(): boolean {
    return this.lists.length > 0 && !(this.hasListInNote && this.latestKind === "/dl");
  }

  read({ kind, html }: Piece): Bookmark[] {
    const { lists } = this;
    this.latestKind = kind;
    if (kind === "dl") lists.push(this.heading ?? (this.isInNote ? null : ""));
    this.hasListInNote ||= lists.at(-1) === null;
    if (kind === "/dl" && lists.pop() !== null) this.isInNote = false;
    if (kind !== "dt") this.heading = undefined;
    if (lists.length > MAX_FOLDER_DEPTH)
      throw new MalformedRow(`folders may be nested ${MAX_FOLDER_DEPTH} deep.`);

    const [entry, note] = cutAtNote(html);
    const elements = elementsOf(entry);
    if (elements.length === 0 && /^<dt>\s*<a\s/i.test(entry))
      throw new MalformedRow("the bookmark breaks off, as in a file that was cut off.");
    const bookmarks: Bookmark[] = [];
    for (const element of elements) {
      const isExported = "add_date" in element.attributes || "tags" in element.attributes;
      if (this.isInNote && !isExported && (kind !== "dt" || lists.at(-1) === null)) continue;
      const isLink = element.name === "a";
      this.heading = isLink ? undefined : folderName(element, lists.length);
      this.isInNote = isLink && note !== undefined;
      const ownNote = element === elements.at(-1) ? note : "";
      if (isLink) bookmarks.push(bookmarkOf(element, ownNote, lists, this.tagSeparator));
    }
    return bookmarks;
  }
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

function folderName({ attributes, text }: Element, depth: number): string {
  const isMarked = ROOT_ATTRIBUTES.some((name) => name in attributes);
  return isMarked || (depth <= 1 && ROOT_FOLDER.test(text.trim())) ? "" : text;
}
