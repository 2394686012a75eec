import { useState, type ComponentProps, type ReactNode } from "react";
import { useData } from "../api/use-data.ts";
import { ComboBox } from "../controls/combo-box.tsx";
import { counted, type ViewProps } from "../parts/view.ts";
import { labelOf, LIST_QUERIES, searchFor, type ListKind } from "./name-lists.ts";

const OFFERS = 8;
/** The server refuses a longer search, and an address that is pasted needs no completing. */
const LONGEST_SEARCH = 200;

type NameFieldProps = ViewProps &
  Omit<ComponentProps<typeof ComboBox>, "offers"> & { readonly kind: ListKind };

/** A field for a user, tag or resource, which offers those that match as the user types. */
export function NameField({ dataset, kind, ...field }: NameFieldProps): ReactNode {
  const [typed, setTyped] = useState("");
  const search = field.text.trim();
  // A text that came from the address or from a pick is complete.
  const isTyping = typed === field.text && search !== "" && search.length <= LONGEST_SEARCH;
  const variables = { dataset: dataset.name, ...searchFor(kind, search), first: OFFERS };
  const found = useData(LIST_QUERIES[kind], variables, !isTyping).data?.dataset;
  const entries = isTyping && found ? [...(found.exact?.nodes ?? []), ...found.others.nodes] : [];
  return (
    <ComboBox
      {...field}
      onChange={(text) => {
        setTyped(text);
        field.onChange(text);
      }}
      onPick={(name) => {
        setTyped("");
        (field.onPick ?? field.onChange)(name);
      }}
      offers={entries.slice(0, OFFERS).map((entry) => ({
        value: entry.name,
        label: labelOf(entry),
        hint: counted(entry.postCount ?? 0, "post"),
      }))}
    />
  );
}
