import { MAX_DOCUMENT_LENGTH } from "../limits.ts";
import { badFile, tooLarge, type SourceFile } from "./source-file.ts";

/** A file together with how to decode it. */
export interface TextSource {
  readonly file: SourceFile;
  readonly encoding: string;
  readonly onProgress?: (share: number) => void;
}

export function encodingOfByteOrderMark(head: Buffer): string | undefined {
  const start = head.toString("hex", 0, 3);
  if (start.startsWith("fffe")) return "utf-16le";
  if (start.startsWith("feff")) return "utf-16be";
  return start === "efbbbf" ? "utf-8" : undefined;
}

/** The text in pieces. Bytes that are not valid in the encoding are an error. */
export async function* textOf(source: TextSource): AsyncGenerator<string> {
  const decoder = new TextDecoder(source.encoding, { fatal: true });
  let validBytes = 0;
  try {
    for await (const chunk of source.file.bytes(source.onProgress)) {
      const text = decoder.decode(chunk, { stream: true });
      validBytes += chunk.length;
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    const problem =
      `the bytes are not valid ${decoder.encoding.toUpperCase()}. ` +
      "Name the file's encoding with --encoding, such as windows-1252, or save it as UTF-8.";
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
