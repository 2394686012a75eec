import type { Dropped, Tally } from "../formats/reading/tally.ts";
import type { PostRecord } from "../formats/records.ts";

/** `rowsRead` is `rowsKept` plus the rows of every entry in `dropped`. */
export interface FileReport {
  readonly path: string;
  readonly format: string;
  readonly settings: { readonly name: string; readonly value: string }[];
  readonly rowsRead: number;
  readonly rowsKept: number;
  readonly dropped: Dropped[];
  readonly automaticTags: number;
  readonly rowsWithoutTime: number;
}

export interface ReadReport {
  readonly files: FileReport[];
  readonly skippedFiles: { readonly path: string; readonly reason: string }[];
  readonly firstPosts: PostRecord[];
  readonly site: string | undefined;
  readonly simulated: boolean;
}

export function fileReport(path: string, format: string, tally: Tally): FileReport {
  return {
    path,
    format,
    settings: Array.from(tally.settings, ([name, value]) => ({ name, value })),
    rowsRead: tally.readRows,
    rowsKept: tally.keptRows,
    dropped: [...tally.dropped.values()],
    automaticTags: tally.automaticTags,
    rowsWithoutTime: tally.rowsWithoutTime,
  };
}
