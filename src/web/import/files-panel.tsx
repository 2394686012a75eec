import type { ReactNode } from "react";
import { Button, DropZone, FileTrigger, Text, type DropItem } from "react-aria-components";
import { Field } from "../controls/field.tsx";
import { Select } from "../controls/select.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";
import { counted, listed } from "../parts/view.ts";
import { isTaken, targetOf, useImportForm } from "./import-form.ts";

const NAMED_FILES = 4;
const NEW_DATASET = "";

interface FilesPanelProps {
  readonly taken: readonly string[];
  readonly isDisabled: boolean;
  readonly onChoose: (files: File[]) => void;
}

export function FilesPanel({ taken, isDisabled, onChoose }: FilesPanelProps): ReactNode {
  const form = useImportForm();
  const { files, addTo } = form;
  const name = targetOf(form, taken);
  const choose = (chosen: File[]): unknown => chosen.length > 0 && onChoose(chosen);
  const targets = [
    { value: NEW_DATASET, label: "A new data set" },
    ...taken.map((value) => ({ value, label: value, group: "Add to an existing one" })),
  ];
  return (
    <Panel title="Files">
      <DropZone
        className="drop-zone"
        isDisabled={isDisabled}
        onDrop={({ items }) => void filesIn(items).then(choose)}
      >
        <Text slot="label">
          {files.length > 0 ? namesOf(files) : "Drop files or a folder here"}
        </Text>
        <FileTrigger allowsMultiple onSelect={(chosen) => choose([...(chosen ?? [])])}>
          <Button>{files.length > 0 ? "Choose other files" : "Choose files"}</Button>
        </FileTrigger>
      </DropZone>
      {taken.length > 0 && (
        <Select
          label="Import into"
          options={targets}
          value={addTo ?? NEW_DATASET}
          onChange={(target) => useImportForm.setState({ addTo: target || undefined })}
        />
      )}
      {!addTo && (
        <Field
          label="Name of the new data set"
          value={name}
          onChange={(typedName) => useImportForm.setState({ typedName })}
        />
      )}
      {!addTo && !isDisabled && isTaken(name, taken) && (
        <Problem
          failure={{
            message: `There already is a data set "${name.trim()}". Type another name, or choose it under “Import into” to add to it.`,
          }}
        />
      )}
    </Panel>
  );
}

function namesOf(files: readonly File[]): string {
  const names = files.slice(0, NAMED_FILES).map(({ name }) => name);
  const others = files.length - names.length;
  return listed(others > 0 ? [...names, counted(others, "other file")] : names);
}

/** A folder's files are named by their paths, which is how the server finds those that go together. */
async function filesIn(
  items: Iterable<DropItem> | AsyncIterable<DropItem>,
  folder: string = "",
): Promise<File[]> {
  const files: File[] = [];
  for await (const item of items) {
    if (item.kind === "text" || (folder && item.name.startsWith("."))) continue;
    const path = folder + item.name;
    if (item.kind === "file") files.push(new File([await item.getFile()], path));
    else files.push(...(await filesIn(item.getEntries(), `${path}/`)));
  }
  return files;
}
