import type { ReactNode } from "react";
import { ImportFormatsDocument } from "../../generated/web/operations.ts";
import { useData } from "../api/use-data.ts";
import { Check } from "../controls/checks.tsx";
import { Disclosure } from "../controls/disclosure.tsx";
import { Field } from "../controls/field.tsx";
import { optionsOf } from "../controls/option.ts";
import { Select } from "../controls/select.tsx";
import { setText, useImportForm, type Flag, type TextOption } from "./import-form.ts";

const ID = "import-options";
const DETECT = { "": "Detect" };
const DATE_ORDERS = optionsOf({ ...DETECT, DMY: "Day first", MDY: "Month first" });
const TIME_UNITS = optionsOf({
  ...DETECT,
  SECONDS: "Seconds",
  MILLISECONDS: "Milliseconds",
  MICROSECONDS: "Microseconds",
  SPREADSHEET_DAYS: "Spreadsheet days",
});
const FLAGS: Record<Flag, string> = {
  skipMalformed: "Skip malformed rows",
  includePrivate: "Include private bookmarks",
  includeSpammers: "Include spammers",
  keepAutomaticTags: "Keep automatic tags",
  simulated: "Label the data as simulated",
};

/** The labels are those by which the server's messages name the options. */
export function OptionsPanel({ isNeeded }: { isNeeded: boolean }): ReactNode {
  const { texts, flags } = useImportForm();
  const formats = useData(ImportFormatsDocument, {}).data?.importFormats.toSorted() ?? [];
  const bound = (option: TextOption): { value: string; onChange: (text: string) => void } => ({
    value: texts[option] ?? "",
    onChange: (text) => setText(option, text),
  });
  const half = (option: TextOption): ReturnType<typeof bound> & { className: string } => ({
    ...bound(option),
    className: "half",
  });
  return (
    <section className="panel" id={ID} aria-label="Options">
      <Disclosure title="Options, for what a file cannot settle" opensWhen={isNeeded}>
        <Group legend="Reading">
          <Select
            label="Format"
            options={[...optionsOf(DETECT), ...formats.map((value) => ({ value, label: value }))]}
            {...half("format")}
          />
          <Field label="Encoding" placeholder="UTF-8" {...half("encoding")} />
          <Field
            label="Tag separator"
            hint={texts.tagSeparator === " " ? "A space." : "Such as a comma or a space."}
            {...half("tagSeparator")}
          />
          <Field label="Whose posts" hint="If the file names no user." {...half("user")} />
        </Group>
        <Group legend="Times">
          <Select label="Date order" options={DATE_ORDERS} {...half("dateOrder")} />
          <Select label="Time unit" options={TIME_UNITS} {...half("timeUnit")} />
          <Field
            label="Time zone"
            placeholder="UTC"
            hint="Of times that name none, such as Europe/Vienna."
            {...half("timeZone")}
          />
        </Group>
        <Group legend="Rows to keep">
          <Field label="From" type="date" {...half("since")} />
          <Field label="Before" type="date" {...half("until")} />
          <Field
            label="Share of users"
            type="number"
            placeholder="100 %"
            min={0}
            max={100}
            step="any"
            {...half("userPercent")}
          />
          <Field label="Seed" type="number" placeholder="1" min={0} {...half("seed")} />
          <div>
            {Object.entries(FLAGS).map(([flag, label]) => (
              <Check
                key={flag}
                label={label}
                isChecked={flags[flag as Flag] ?? false}
                onChange={(isSet) => useImportForm.setState({ flags: { ...flags, [flag]: isSet } })}
              />
            ))}
          </div>
        </Group>
        <Group legend="Logs and matrices">
          <Field label="Site" placeholder="tags.example.org" {...half("site")} />
          <Field label="Name of the matrix" {...half("hypothesis")} />
          <Field
            className="grow"
            label="Routes"
            hint="The paths of pages, with spaces between: /blog/tags/:tag /docs/*"
            {...bound("routes")}
          />
          <Field
            className="grow"
            label="Excluded paths"
            hint="Paths that are no pages: /admin/* *.xml"
            {...bound("exclude")}
          />
        </Group>
      </Disclosure>
    </section>
  );
}

/** The options that a message names, which it does between “ and ”. Columns have their own panel. */
export function optionsNamedIn(message: string): string[] {
  const labels = new Set(message.match(/(?<=“)[^”:]+/g));
  return [...labels].filter((label) => label !== "Columns");
}

export function focusOption(label: string): void {
  const controls = document.querySelectorAll(`#${ID} :is(.field, .check)`);
  const control = [...controls].find(({ textContent }) => textContent?.startsWith(label));
  control?.querySelector<HTMLElement>("input, button")?.focus();
}

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="option-group">
      <legend>{legend}</legend>
      <div className="fields">{children}</div>
    </fieldset>
  );
}
