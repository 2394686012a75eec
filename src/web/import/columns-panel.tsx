import type { ReactNode } from "react";
import type { FileDescriptionFragment } from "../../generated/web/operations.ts";
import { Select } from "../controls/select.tsx";
import { Panel } from "../parts/panel.tsx";
import { listed } from "../parts/view.ts";
import { setText, useImportForm } from "./import-form.ts";
import { TABLE_KINDS, type Role, type TableKind } from "./roles.ts";

type Column = FileDescriptionFragment["columns"][number];

const UNCHOSEN = "";
const TAG_ROLES = ["tag", "tags"];

/** Says which of a table's own columns holds what. */
export function ColumnsPanel({ table }: { table: FileDescriptionFragment }): ReactNode {
  const { columns, texts } = useImportForm();
  const kind = kindOf(texts.format || table.format, table);
  const roles: readonly Role[] = TABLE_KINDS[kind].roles;
  const suggestions = roles.flatMap((role) => {
    const suggested = table.columns.filter(({ suggestedRole }) => suggestedRole === role.role);
    return suggested.length > 0 ? { ...role, suggested } : [];
  });

  function takeSuggestions(): void {
    const names = suggestions.map(
      ({ role, suggested }) => [role, suggested.map(({ name }) => name)] as const,
    );
    useImportForm.setState({ columns: Object.fromEntries(names) });
  }

  return (
    <Panel title="Columns" hint={`Which column of ${table.path} holds what.`}>
      {suggestions.length > 0 && Object.values(columns).flat().length === 0 && (
        <div className="notice stack">
          <p>
            To judge by the cells:{" "}
            {suggestions
              .map(
                ({ label, suggested }) =>
                  `${label.toLowerCase()} in ${listed(suggested.map(titleOf))}`,
              )
              .join("; ")}
            .
          </p>
          <button type="button" onClick={takeSuggestions}>
            Try these columns
          </button>
        </div>
      )}
      <Select
        label="Each row is"
        options={Object.entries(TABLE_KINDS).map(([value, { label }]) => ({ value, label }))}
        value={kind}
        onChange={(format) => {
          setText("format", format);
          useImportForm.setState({ columns: {} });
        }}
      />
      <div className="fields">
        {roles.map((role) => (
          <RoleSelects key={role.role} {...role} offered={table.columns} />
        ))}
      </div>
    </Panel>
  );
}

function kindOf(format: string | null, { columns }: FileDescriptionFragment): TableKind {
  if (format) return format in TABLE_KINDS ? (format as TableKind) : "table";
  return columns.some(({ suggestedRole }) => suggestedRole === "target") ? "requests" : "table";
}

function RoleSelects({
  role,
  label,
  isRepeatable,
  offered,
}: Role & { offered: readonly Column[] }): ReactNode {
  const { columns } = useImportForm();
  const chosen = columns[role] ?? [];
  // A column that is chosen loses the role of its header, and a choice of tags replaces all others.
  const rivals = TAG_ROLES.includes(role) ? TAG_ROLES.filter((other) => other !== role) : [];
  const isOverruled = ({ name }: Column): boolean =>
    rivals.some((rival) => columns[rival]?.length) ||
    Object.entries(columns).some(([other, names]) => other !== role && names.includes(name));
  const byHeader = offered.find((column) => column.role === role && !isOverruled(column));
  const options = offered.map((column) => ({
    value: column.name,
    label: titleOf(column),
    hint: column.examples.join(" · "),
    group: "The file's columns",
  }));

  function choose(place: number, name: string): void {
    const names = new Set(chosen.toSpliced(place, 1, name).filter((one) => one !== UNCHOSEN));
    useImportForm.setState({ columns: { ...columns, [role]: [...names] } });
  }

  const shown = isRepeatable || chosen.length === 0 ? [...chosen, UNCHOSEN] : chosen;
  return shown.map((name, place) => (
    <Select
      key={place}
      className={name || (place === 0 && byHeader) ? "half" : "half unchosen"}
      label={place === 0 ? label : `${label} (${place + 1})`}
      options={[
        place === 0 && byHeader
          ? { value: UNCHOSEN, label: titleOf(byHeader), hint: "As its header says" }
          : { value: UNCHOSEN, label: "None" },
        ...options,
      ]}
      value={name}
      onChange={(column) => choose(place, column)}
    />
  ));
}

function titleOf({ name, header }: Column): string {
  if (name === header) return name;
  return header ? `${header} (column ${name})` : `Column ${name}`;
}
