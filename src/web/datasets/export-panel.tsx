import { useState, type ReactNode } from "react";
import { ExportDocument, type ExportFormat } from "../../generated/web/operations.ts";
import { run } from "../api/client.ts";
import { useAction } from "../api/use-action.ts";
import { Check } from "../controls/checks.tsx";
import { Field } from "../controls/field.tsx";
import { Form } from "../controls/form.tsx";
import { optionsOf } from "../controls/option.ts";
import { Select } from "../controls/select.tsx";
import { Panel } from "../parts/panel.tsx";
import { Reveal } from "../parts/reveal.tsx";
import { Notice, Problem } from "../parts/states.tsx";
import type { ViewProps } from "../parts/view.ts";
import { useAddress } from "../state/address.tsx";
import type { Size } from "./size.ts";

/** What can be exported, and what a data set needs for it. */
const CONTENTS = [
  ["assignments", "Tag assignments", "A row for each tag of each post.", "Posts"],
  ["posts", "Posts", "A row for each post, with a list of its tags.", "Posts"],
  ["requests", "Requests", "Every request, as stored.", "Requests"],
  ["transitions", "Transitions", "The requests that lead from one page to another.", "Requests"],
  ["transitionCounts", "Counted transitions", "A row for each pair of pages.", "Requests"],
  ["tagClouds", "Tag clouds", "A row for each tag of each page.", "Posts"],
  ["similarities", "Similar pages", "The ten most similar pages of each page.", "Posts"],
  ["users", "Users", "A row for each user, with their attributes.", undefined],
] as const;

const FORMATS = optionsOf<ExportFormat>({
  CSV: "CSV",
  JSON_LINES: "JSON Lines",
  PARQUET: "Parquet",
  TAGREC: "TagRec",
});

export function ExportPanel({ dataset, size }: ViewProps & { size: Size }): ReactNode {
  const address = useAddress();
  // A secret belongs in no address and no storage.
  const [secret, setSecret] = useState("");
  const contents = CONTENTS.filter(([, , , needed]) => !needed || size[needed]).map(
    ([value, label, hint]) => ({ value, label, hint }),
  );
  const rows = (contents.find(({ value }) => value === address.get("rows")) ?? contents[0]).value;
  const format = (FORMATS.find(({ value }) => value === address.get("format")) ?? FORMATS[0]).value;
  const gzip = address.get("gzip") === "yes";
  const variables = {
    dataset: dataset.name,
    format,
    gzip,
    pseudonymKey: secret || undefined,
    [rows]: true,
  };
  const asked = JSON.stringify(variables);
  const make = useAction(async () => ({
    asked,
    link: (await run("query", ExportDocument, variables)).dataset?.export[rows],
  }));
  // A link is shown only while the form says what it was made for.
  const link = make.result?.asked === asked ? make.result.link : undefined;
  const change = (name: string, value: string | null): void =>
    address.change({ [name]: value }, { replace: true });

  return (
    <Panel title="Export" hint={`Makes a link to a file with the contents of ${dataset.name}.`}>
      <Form action="Make a link" className="stack" onSubmit={make.start} isBusy={make.isBusy}>
        <div className="fields">
          <Select
            className="half"
            label="Contents"
            options={contents}
            value={rows}
            onChange={(value) => change("rows", value)}
          />
          <Select
            className="half"
            label="Format"
            options={FORMATS}
            value={format}
            onChange={(value) => change("format", value)}
          />
          <Field
            className="grow"
            label="Secret for pseudonyms"
            hint="With at least 16 characters here, users get pseudonyms: the same ones for the same secret."
            type="password"
            autoComplete="new-password"
            minLength={16}
            value={secret}
            onChange={setSecret}
          />
          <Check
            label="Compress with gzip"
            isChecked={gzip}
            onChange={(isSet) => change("gzip", isSet ? "yes" : null)}
          />
        </div>
      </Form>
      <Problem failure={make.failure} />
      {link && (
        <Reveal>
          <Notice tone="success">
            <a href={link.url} download>
              {link.fileName}
            </a>{" "}
            {secret ? "gives users pseudonyms" : "keeps users' real names"}. Anyone with the link
            can download it for an hour.
          </Notice>
        </Reveal>
      )}
    </Panel>
  );
}
