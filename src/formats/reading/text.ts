import { getEncoding } from "encoding-sniffer/sniffer";
import { MAX_DOCUMENT_LENGTH } from "../limits.ts";
import { requireHeap } from "./require-heap.ts";
import type { ReadOptions } from "../read-options.ts";
import { badFile, tooLarge, type SourceFile } from "./source-file.ts";

/** A file together with how to decode it. */
export interface TextSource {
  readonly file: SourceFile;
  readonly encoding: string;
  readonly replacesInvalidBytes?: boolean;
  readonly onProgress?: (share: number) => void;
}

/** What a format says about the encoding of its files. */
export interface TextRules {
  readonly usualEncoding?: string;
  /** Whether a file may declare its own, as HTML and XML do. */
  readonly isMarkup?: boolean;
  /** Whether bytes that are not valid become U+FFFD, rather than an error. */
  readonly replacesInvalidBytes?: boolean;
}

/** That of a byte order mark, the user's option, a declaration or the format, in this order. */
export function encodingOf(
  head: Buffer,
  { encoding: userEncoding }: ReadOptions,
  { usualEncoding: defaultEncoding = "utf-8", isMarkup }: TextRules = {},
): string {
  const maxBytes = isMarkup ? 1024 : 3;
  return getEncoding(head, { userEncoding, defaultEncoding, maxBytes }).toLowerCase();
}

/** The text in pieces. Bytes that are not valid in the encoding are an error. */
export async function* textOf(source: TextSource): AsyncGenerator<string> {
  let validBytes = 0;
  try {
    const decoder = new TextDecoder(source.encoding, { fatal: !source.replacesInvalidBytes });
    for await (const chunk of source.file.bytes(source.onProgress)) {
      const text = decoder.decode(chunk, { stream: true });
      validBytes += chunk.length;
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    const { code } = error as { code?: string };
    const fix =
      "Name the file's encoding with --encoding, such as windows-1252, or save it as UTF-8.";
    if (code === "ERR_ENCODING_NOT_SUPPORTED") {
      throw badFile(source.file, `the encoding that it declares cannot be read. ${fix}`);
    }
    if (code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    const problem = `the bytes are not valid ${source.encoding.toUpperCase()}. ${fix}`;
    throw badFile(source.file, problem, `line ${await lineOfInvalidByte(source, validBytes)}`);
  }
}

export async function wholeTextOf(source: TextSource): Promise<string> {
  let whole = "";
  for await (const text of textOf(source)) {
    whole += text;
    if (whole.length > MAX_DOCUMENT_LENGTH) {
      const limit = MAX_DOCUMENT_LENGTH.toLocaleString("en");
      throw tooLarge(source.file, `a file of this format may hold ${limit} characters.`);
    }
  }
  // Its first use joins the pieces in a copy.
  requireHeap(source.file, "read whole", 4 * whole.length);
  return whole;
}

export function countLineBreaks(text: string): number {
  return occurrences(text, "\n");
}

export function occurrences(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** A decoder does not say where it failed, so the doubtful part is fed to it byte by byte. */
async function lineOfInvalidByte(source: TextSource, validBytes: number): Promise<number> {
  const decoder = new TextDecoder(source.encoding, { fatal: true });
  let line = 1;
  let offset = 0;
  for await (const chunk of source.file.bytes()) {
    offset += chunk.length;
    const step = offset <= validBytes ? chunk.length : 1;
    try {
      for (let start = 0; start < chunk.length; start += step) {
        const bytes = chunk.subarray(start, start + step);
        line += countLineBreaks(decoder.decode(bytes, { stream: true }));
      }
    } catch {
      break;
    }
  }
  return line;
}
