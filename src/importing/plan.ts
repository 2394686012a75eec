import { FolkscopeError } from "../basics/errors.ts";
import type { Format } from "../formats/format.ts";
import type { ReadOptions } from "../formats/read-options.ts";
import { sampleOf } from "../formats/reading/sample.ts";
import { badFile } from "../formats/reading/source-file.ts";
import { formatNamed, FORMATS } from "../formats/registry.ts";
import type { FoundFile } from "./find-files.ts";
import { whyUnrecognised } from "./why-unrecognised.ts";

const DOCUMENTATION = /^(?:readme|licen[cs]e|copying|changelog)\b|\.(?:md|pdf)$/i;

/** What to do with a file: read it in a format, or skip it for a reason. */
export type Step = FoundFile &
  ({ format: Format; skip?: never } | { format?: never; skip: string });

/** Decides about every file before any is read. It fails if none can be, or one that was named. */
export async function plan(files: readonly FoundFile[], options: ReadOptions): Promise<Step[]> {
  const forced = options.format === undefined ? undefined : formatNamed(options.format);
  const detected: (Format | undefined)[] = [];
  const emptyFiles = new Set<FoundFile>();
  for (const found of files) {
    const sample = await sampleOf(found.file, options);
    if (sample.lines.length === 0) emptyFiles.add(found);
    const isData = !emptyFiles.has(found) && !DOCUMENTATION.test(found.file.name);
    detected.push(
      isData
        ? (forced ? [forced] : FORMATS).find((format) => format.recognises(sample))
        : undefined,
    );
  }

  const asideBecause = new Map<string, string>();
  for (const [index, { file, folder }] of files.entries()) {
    for (const [name, reason] of detected[index]?.setsAside?.(file.name.toLowerCase()) ?? []) {
      if (name !== file.name.toLowerCase()) asideBecause.set(`${folder}/${name}`, reason);
    }
  }
  const hasAny = detected.some((format) => format !== undefined);
  const hasPosts = detected.some(
    (format) => format && !format.isLastResort && format.name !== "beliefs",
  );

  const steps: Step[] = [];
  for (const [index, found] of files.entries()) {
    const { file, folder, isNamed } = found;
    const aside = asideBecause.get(`${folder}/${file.name.toLowerCase()}`);
    const isGuess = detected[index]?.isLastResort && hasPosts && !isNamed && !forced;
    const format = isGuess
      ? undefined
      : (detected[index] ?? (isNamed || !hasAny ? forced : undefined));
    if (aside) steps.push({ ...found, skip: aside });
    else if (emptyFiles.has(found)) steps.push({ ...found, skip: "is empty" });
    else if (DOCUMENTATION.test(file.name)) steps.push({ ...found, skip: "is documentation" });
    else if (format) steps.push({ ...found, format });
    else if (isNamed) throw badFile(file, whyUnrecognised(await sampleOf(file, options)));
    else
      steps.push({
        ...found,
        skip: forced ? `is not in the format ${forced.name}` : "is in no known format",
      });
  }
  if (steps.every(({ skip }) => skip)) throw await nothingToRead(steps, options);
  return steps;
}

async function nothingToRead(steps: readonly Step[], options: ReadOptions): Promise<Error> {
  const workbook = steps.find(({ file }) =>
    /^(?:workbook\.(?:xml|bin)|content\.xml)$/.test(file.name),
  );
  const reasons = workbook ? ["A spreadsheet has to be saved as CSV first."] : [];
  for (const { file, skip } of workbook ? [] : steps.slice(0, 5)) {
    const isUnknown = skip === "is in no known format";
    reasons.push(
      isUnknown
        ? `${file.path}: ${whyUnrecognised(await sampleOf(file, options))}`
        : `${file.path} ${skip}.`,
    );
  }
  return new FolkscopeError("BAD_FILE", `There is nothing to import. ${reasons.join("\n")}`);
}
