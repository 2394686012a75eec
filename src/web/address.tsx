import type { ComponentProps, ReactNode } from "react";
import { Link, useSearchParams } from "wouter";

/** Empty and missing values are left out of the address. */
export type Place = Readonly<Record<string, string | readonly string[] | null | undefined>>;

/** All that a view shows follows from the query string, so any view can be shared or reloaded. */
export interface Address {
  get(name: string): string | undefined;
  all(name: string): string[];
  /** Changes some values, and keeps the others. Dragging a slider replaces the history's entry. */
  readonly change: (changes: Place, options?: { replace: boolean }) => void;
  /** Goes to another place in the same data set, unless the place names one. */
  readonly go: (place: Place) => void;
}

export function useAddress(): Address {
  const [values, setValues] = useSearchParams();
  return {
    get: (name) => values.get(name) ?? undefined,
    all: (name) => values.getAll(name),
    change: (changes, options) => setValues((current) => withChanges(current, changes), options),
    go: (place) => setValues(placeIn(values, place)),
  };
}

export function To({ place, ...rest }: { place: Place } & ComponentProps<"a">): ReactNode {
  const [values] = useSearchParams();
  return (
    <Link asChild href={`/?${placeIn(values, place).toString()}`}>
      <a {...rest} />
    </Link>
  );
}

function placeIn(current: URLSearchParams, place: Place): URLSearchParams {
  return withChanges(new URLSearchParams(), { dataset: current.get("dataset"), ...place });
}

function withChanges(current: URLSearchParams, changes: Place): URLSearchParams {
  const values = new URLSearchParams(current);
  for (const [name, value] of Object.entries(changes)) {
    values.delete(name);
    for (const one of [value].flat()) if (one) values.append(name, one);
  }
  return values;
}
