import type { Format } from "../formats/format.ts";
import { looksLikeLog } from "../formats/navigation/client-cells.ts";
import { pageTexts } from "../formats/navigation/page-texts.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { badFile } from "../formats/reading/source-file.ts";
import { FORMATS, formatsNamed } from "../formats/registry.ts";
import { sampleOf } from "../formats/sample-of.ts";
import type { FoundFile } from "./find-files.ts";
import { refuseIdleOptions } from "./idle-options.ts";
import { filesOfTextFolders } from "./text-folders.ts";
import { nothingToImport, whyUnrecognised } from "./why-unrecognised.ts";

const DOCUMENTATION =
  /^(?:readme|licen[cs]e|copying|changelog)(?:\.(?:txt|html?))?$|\.(?:md|pdf)$/i;
const PART_OF_WORKBOOK = /\/(?:xl\/workbook\.\w+|META-INF\/manifest\.xml)$/;
/** What Spark, Dask and Hadoop write beside a table's files. */
const BOOKKEEPING =
  /(?:^|\/)(?:_(?:common_)?metadata|_SUCCESS|_(?:started|committed)_\d+)$|\/_(?:delta_log|temporary|spark_metadata)\//;
const LATER_COMMIT = /\/_delta_log\/0*[1-9]\d*\.json$/;
const WORKBOOK = "is part of a spreadsheet, which has to be saved as CSV first";
export const UNRECOGNISED = "is in no format that is read";
const EXPLAINED_FILES = 12;

/** What to do with a file: read it in a format, or else skip it for a reason. */
export interface Step extends FoundFile {
  readonly format?: Format;
  readonly skip?: string;
}

interface Detected extends Step {
  readonly isLastResort?: boolean;
}

/** Decides about every file before any is read. It fails if none can be, or one that was named. */
export async function plan(files: readonly FoundFile[], options: ReadOptions): Promise<Step[]> {
  const steps = await stepsFor(files, options);
  const unrecognised = steps.filter(({ skip }) => skip === UNRECOGNISED);
  const named = unrecognised.find(({ isNamed }) => isNamed);
  if (named) throw badFile(named.file, whyUnrecognised(await sampleOf(named.file, options)));
  if (steps.some(({ format }) => format)) {
    await refuseIdleOptions(steps, options);
    return steps;
  }
  const workbook = steps.find(({ skip }) => skip === WORKBOOK);
  if (!workbook && unrecognised.length > 0) throw await noneRecognised(unrecognised, options);
  const { file, skip } = workbook ?? steps[0];
  throw nothingToImport(`${file.path} ${skip}.`);
}

/** Each file's format, or the reason to skip it. Files that are not recognised are no error yet. */
export async function stepsFor(files: readonly FoundFile[], options: ReadOptions): Promise<Step[]> {
  const candidates = options.format === undefined ? FORMATS : formatsNamed(options.format);
  const detected: Detected[] = [];
  const data = files.filter(({ file }) => !DOCUMENTATION.test(file.name));
  const texts = options.format ? undefined : await filesOfTextFolders(data, candidates, options);
  for (const found of files) {
    const isText = texts?.has(found);
    detected.push(
      isText ? { ...found, format: pageTexts } : await detect(found, candidates, options),
    );
  }

  const asideBecause = reasonsToSetAside(detected);
  const insisted = candidates.length === 1 ? candidates[0] : undefined;
  const isAnyRecognised = detected.some(({ format }) => format);
  const isAnyCertain = detected.some(
    ({ format, isLastResort }) => format && !isLastResort && !format.isSupplement,
  );
  return detected.map(({ format, skip, isLastResort, ...found }): Step => {
    const reason = asideBecause.get(keyOf(found.folder, found.file.name)) ?? skip;
    if (reason) return { ...found, skip: reason };
    if (format && !(isLastResort && isAnyCertain && !found.isNamed)) return { ...found, format };
    if (insisted && (found.isNamed || !isAnyRecognised)) return { ...found, format: insisted };
    return { ...found, skip: UNRECOGNISED };
  });
}

async function detect(
  found: FoundFile,
  candidates: readonly Format[],
  options: ReadOptions,
): Promise<Detected> {
  const { file } = found;
  if (PART_OF_WORKBOOK.test(file.path)) return { ...found, skip: WORKBOOK };
  if (DOCUMENTATION.test(file.name)) return { ...found, skip: "is documentation" };
  if (LATER_COMMIT.test(file.path)) {
    const problem = "the files of a Delta table also hold rows that were deleted or replaced.";
    throw badFile(file, `${problem} Write its current rows to Parquet, and import that.`);
  }
  if (BOOKKEEPING.test(file.path)) return { ...found, skip: "describes other files" };
  const sample = await sampleOf(file, options);
  if (sample.lines.length === 0 && sample.isWhole) return { ...found, skip: "is empty" };
  // Any other format would store a log's addresses and query strings as names or attributes.
  const isLog = !options.columns && looksLikeLog(sample);
  const format =
    candidates.find((format) => format.isOwnExport?.(sample)) ??
    candidates.find((format) => (!isLog || format.mayReadLogs) && format.recognises(sample));
  return { ...found, format, isLastResort: format?.isLastResort?.(sample) };
}

function reasonsToSetAside(steps: readonly Step[]): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const { file, folder, format } of steps) {
    for (const [name, reason] of format?.setsAside?.(file.name) ?? []) {
      if (keyOf(folder, name) !== keyOf(folder, file.name))
        reasons.set(keyOf(folder, name), reason);
    }
  }
  return reasons;
}

function keyOf(folder: string, name: string): string {
  return `${folder}/${name.toLowerCase()}`;
}

/** Any file of a download may be the one that holds its posts, so each gets its own cause. */
async function noneRecognised(steps: readonly Step[], options: ReadOptions): Promise<Error> {
  const causes: string[] = [];
  for (const { file } of steps.slice(0, EXPLAINED_FILES)) {
    causes.push(`${file.path}: ${whyUnrecognised(await sampleOf(file, options))}`);
  }
  if (steps.length > causes.length)
    causes.push(`${steps.length - causes.length} more are in no known format.`);
  return nothingToImport(causes.join("\n"));
}
