import { Numbers } from "./numbers.ts";

const FIRST_PAGE_BYTES = 1 << 10;
const MAX_PAGE_BYTES = 1 << 22;

/** Four numbers say where each text is stored. The room reserved for it may exceed its length. */
const [PAGE, START, LENGTH, ROOM] = [0, 1, 2, 3];

/**
 * A text for each index, empty until it is set. It is kept as UTF-8, since tens of millions of
 * strings would fill the heap, and one cut from a file keeps alive the whole chunk around it.
 */
export class Texts {
  private readonly pages = [Buffer.allocUnsafe(FIRST_PAGE_BYTES)];
  private readonly places = new Numbers();
  private end = 0;

  at(index: number): string {
    const length = this.place(index, LENGTH);
    if (length === 0) return "";
    const start = this.place(index, START);
    return this.pages[this.place(index, PAGE)].toString("utf8", start, start + length);
  }

  set(index: number, text: string): void {
    const length = Buffer.byteLength(text);
    if (length > this.place(index, ROOM)) this.makeRoom(index, length);
    this.places.set(4 * index + LENGTH, length);
    this.pages[this.place(index, PAGE)].write(text, this.place(index, START));
  }

  /** Equal to `at(index) === text`, and makes no string where the text is ASCII. */
  holds(index: number, text: string): boolean {
    const length = this.place(index, LENGTH);
    if (length !== text.length) return length > text.length && this.at(index) === text;
    const page = this.pages[this.place(index, PAGE)];
    const start = this.place(index, START);
    for (let offset = 0; offset < length; offset++) {
      const unit = text.charCodeAt(offset);
      if (unit > 0x7f || unit !== page[start + offset]) return false;
    }
    return true;
  }

  private place(index: number, part: number): number {
    return this.places.at(4 * index + part);
  }

  private makeRoom(index: number, bytes: number): void {
    const { pages, places } = this;
    const pageBytes = pages[pages.length - 1].length;
    if (this.end + bytes > pageBytes) {
      pages.push(Buffer.allocUnsafe(Math.max(bytes, Math.min(2 * pageBytes, MAX_PAGE_BYTES))));
      this.end = 0;
    }
    places.set(4 * index + PAGE, pages.length - 1);
    places.set(4 * index + START, this.end);
    places.set(4 * index + ROOM, bytes);
    this.end += bytes;
  }
}
