import { create } from "zustand";
import type { ImportOptions } from "../../generated/web/operations.ts";

const TEXTS = ["format", "encoding", "user", "timeZone", "site", "hypothesis"] as const;
const CHOICES = ["dateOrder", "timeUnit", "since", "until"] as const;
const LISTS = ["routes", "exclude"] as const;

export type TextOption =
  (typeof TEXTS | typeof CHOICES | typeof LISTS)[number] | "tagSeparator" | "userPercent" | "seed";

export type Flag =
  "skipMalformed" | "includePrivate" | "includeSpammers" | "keepAutomaticTags" | "simulated";

export interface ImportForm {
  readonly files: readonly File[];
  /** The existing data set that the files are added to. Without it, they become a new one. */
  readonly addTo?: string;
  /** Unless the user types one, the name follows the files. */
  readonly typedName?: string;
  /** The chosen columns of each role. */
  readonly columns: Readonly<Record<string, readonly string[]>>;
  /** Options as they are typed. */
  readonly texts: Readonly<Partial<Record<TextOption, string>>>;
  readonly flags: Readonly<Partial<Record<Flag, boolean>>>;
}

const EMPTY: ImportForm = { files: [], columns: {}, texts: {}, flags: {} };

/** Files fit into no address, so the form is held here, where it outlives the view. */
export const useImportForm = create<ImportForm>(() => EMPTY);

/** What was settled for one file says nothing about the next, and might misread it unnoticed. */
export function chooseFiles(files: readonly File[]): void {
  useImportForm.setState({ ...EMPTY, files });
}

export function clearForm(): void {
  useImportForm.setState(EMPTY, true);
}

export function setText(option: TextOption, text: string): void {
  useImportForm.setState(({ texts }) => ({ texts: { ...texts, [option]: text } }));
}

export function targetOf(
  { files, addTo, typedName }: ImportForm,
  taken: readonly string[],
): string {
  const stem = files.at(0)?.name.replace(/(.)[./].*/, "$1");
  return addTo ?? typedName ?? (stem ? unusedName(stem.slice(0, 90), taken) : "");
}

/** Many downloads hold a `tags.csv`, and two of them must not become one data set. */
export function unusedName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; isTaken(name, taken); number++) name = `${stem}-${number}`;
  return name;
}

/** The server trims and composes a name, and macOS gives files' names decomposed. */
export function isTaken(name: string, taken: readonly string[]): boolean {
  return taken.includes(name.trim().normalize());
}

export function importOptionsOf({ columns, texts, flags }: ImportForm): ImportOptions {
  const text = (option: TextOption): string | undefined => texts[option]?.trim() || undefined;
  const [percent, seed] = [text("userPercent"), text("seed")];
  return {
    ...Object.fromEntries([...TEXTS, ...CHOICES].map((option) => [option, text(option)])),
    ...Object.fromEntries(LISTS.map((option) => [option, text(option)?.split(/\s+/)])),
    ...flags,
    // It may be a space, so it is not trimmed.
    tagSeparator: texts.tagSeparator || undefined,
    userShare: percent ? Number(percent) / 100 : undefined,
    seed: seed ? Number(seed) : undefined,
    columns: Object.entries(columns).flatMap(([role, names]) =>
      names.map((column) => ({ role, column })),
    ),
    plainWords: true,
  };
}
