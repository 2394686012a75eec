import { createContext, useContext } from "react";
import type { Table } from "../../reports/table.ts";
import { titleOf, type Dataset } from "./view.ts";

/** The data sets that the tables and figures within it are about. The frame sets the current one. */
export const ShownDatasets = createContext<readonly Pick<Dataset, "name" | "simulated">[]>([]);

/** What else a result depends on, such as `{ Subset: "Overall", K: 100 }`. */
export type Facts = Readonly<Record<string, string | number | undefined>>;

export interface Provenance {
  /** Such as `demo-simulated-ranking-overall-k100`. */
  readonly fileName: string;
  /** The data set and the facts, each with its title. */
  readonly facts: readonly (readonly [string, string | number])[];
}

const LONGEST_FILE_NAME = 150;

/** A download leaves the workbench as a file, so it has to say itself where it comes from. */
export function useProvenance(name: string, about: Facts = {}): Provenance {
  const datasets = useContext(ShownDatasets).map(titleOf);
  const given = Object.entries(about).flatMap(([title, value]) =>
    value === undefined ? [] : [[title, value] as const],
  );
  // A bare number would say nothing in a file's name.
  const words = given.map(([title, value]) => (typeof value === "number" ? title + value : value));
  const fileName = [...datasets, name, ...words]
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+(\.\d+)?/gu);
  return {
    fileName: fileName?.join("-").slice(0, LONGEST_FILE_NAME) ?? "download",
    facts: datasets.length > 0 ? [["Data set", datasets.join(", ")], ...given] : given,
  };
}

/** CSV has no place for a caption, so each fact becomes a column. */
export function withFactColumns(table: Table, { facts }: Provenance): Table {
  const missing = facts.filter(([fact]) => !table.columns.some(({ title }) => title === fact));
  return {
    ...table,
    columns: [...table.columns, ...missing.map(([title]) => ({ title }))],
    rows: table.rows.map((row) => [...row, ...missing.map(([, value]) => value)]),
  };
}

export function withFactNotes(table: Table, { facts }: Provenance): Table {
  const notes = facts.map(([title, value]) => `${title}: ${value}.`);
  return { ...table, notes: [...(table.notes ?? []), ...notes] };
}
