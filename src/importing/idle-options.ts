import { FolkscopeError } from "../basics/errors.ts";
import type { Format } from "../formats/format.ts";
import {
  EVENT_OPTIONS,
  FILE_OPTIONS,
  type FileOption,
  type ReadOptions,
} from "../formats/read-options.ts";
import type { SourceFile } from "../formats/reading/source-file.ts";
import { sampleOf } from "../formats/sample-of.ts";

const NO_TIMES = "has no times";

/** Completes a sentence about a file that does not follow the option. */
const WHY_IDLE: Record<FileOption, string> = {
  columns: "has no columns to choose from",
  tagSeparator: "has no lists of tags to cut",
  user: "is not one person's: it names its users, or has none",
  hypothesis: "is no belief matrix that needs a name",
  timeZone: NO_TIMES,
  dateOrder: NO_TIMES,
  timeUnit: NO_TIMES,
  since: NO_TIMES,
  until: NO_TIMES,
  userSample: "has no users",
};

/** An option that no file of the import follows is a mistake, and must not pass unnoticed. */
export async function refuseIdleOptions(
  steps: readonly { readonly file: SourceFile; readonly format?: Format }[],
  options: ReadOptions,
): Promise<void> {
  let idle = (Object.keys(FILE_OPTIONS) as FileOption[]).filter(
    (name) => options[name] !== undefined,
  );
  const read = steps.flatMap(({ file, format }) => (format ? { file, format } : []));
  for (const { file, format } of read) {
    if (idle.length === 0) return;
    const taken = format.takes?.(await sampleOf(file, options)) ?? EVENT_OPTIONS;
    idle = idle.filter((name) => !taken.includes(name));
  }
  if (idle.length === 0) return;
  const [{ file, format }] = read;
  const others = read.length > 1 ? ", and the other files are alike" : "";
  const why = `${file.path} (${format.name}) ${WHY_IDLE[idle[0]]}${others}`;
  throw new FolkscopeError(
    "BAD_USER_INPUT",
    `${FILE_OPTIONS[idle[0]]} would have no effect: ${why}.`,
  );
}
