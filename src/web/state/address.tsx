import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
// The `useSearch` of "wouter" itself decodes the text, and URLSearchParams would decode it again.
import { navigate, useSearch } from "wouter/use-browser-location";
import { useLastPlaces, keyOfView } from "./last-places.ts";

/** Values of the address. A text that is empty or missing is left out. */
export type Place = Readonly<Record<string, string | readonly string[] | null | undefined>>;

/** A view's inputs stand in the query string, so any view can be shared or reloaded. */
export interface Address {
  get(name: string): string | undefined;
  number(name: string): number | undefined;
  /** Undefined until the list is set, so that an emptied list does not bring the defaults back. */
  list(name: string): string[] | undefined;
  /** Changes some values, and keeps the others. Typing and dragging replace the history's entry. */
  readonly change: (changes: Place, options?: { replace: boolean }) => void;
  /** Goes to another place, which is in the same data set unless it names one. */
  readonly go: (place: Place) => void;
  /** Goes to a view of a data set as it was last left. */
  readonly resume: (view: string, dataset: string) => void;
}

export function useAddress(): Address {
  const values = new URLSearchParams(useSearch());
  const get = (name: string): string | undefined => values.get(name) || undefined;
  return {
    get,
    number: (name) => (Number.isFinite(Number(get(name))) ? Number(get(name)) : undefined),
    list: (name) => (values.has(name) ? values.getAll(name).filter(Boolean) : undefined),
    change(changes, options) {
      const current = new URLSearchParams(location.search);
      // An answer that arrives after the user has left must not change the view that is open now.
      if (keyOfView(current) === keyOfView(values))
        navigate(`/?${withChanges(current, changes).toString()}`, options);
    },
    go(place) {
      navigate(`/?${placeIn(values, place).toString()}`);
      arrive();
    },
    resume: (view, dataset) => navigate(`/?${lastPlaceLike(placeIn(values, { view, dataset }))}`),
  };
}

/** The `value` and `onChange` of a control whose text stands in the address. */
export function boundTo(
  address: Address,
  name: string,
): { value: string | undefined; onChange: (text: string) => void } {
  return {
    value: address.get(name),
    onChange: (text) => address.change({ [name]: text }, { replace: true }),
  };
}

interface ToProps extends ComponentProps<"a"> {
  readonly place: Place;
  /** Opens the place's view with the inputs that it last had, and the place's own on top. */
  readonly resumes?: boolean;
}

/** A link within the workbench. */
export function To({ place, resumes, ...anchor }: ToProps): ReactNode {
  const fresh = placeIn(new URLSearchParams(useSearch()), place);
  const last = useLastPlaces((places) => (resumes ? places[keyOfView(fresh)] : undefined));
  const target = last === undefined ? fresh : withChanges(new URLSearchParams(last), place);
  return (
    <Link asChild href={`/?${target.toString()}`} onClick={arrive}>
      <a {...anchor} />
    </Link>
  );
}

/** Starts at the top, for the eye and for the keyboard, as a page that is loaded would. */
function arrive(): void {
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function lastPlaceLike(place: URLSearchParams): string {
  return useLastPlaces.getState()[keyOfView(place)] ?? place.toString();
}

function placeIn(current: URLSearchParams, place: Place): URLSearchParams {
  return withChanges(new URLSearchParams(), { dataset: current.get("dataset"), ...place });
}

function withChanges(current: URLSearchParams, changes: Place): URLSearchParams {
  const values = new URLSearchParams(current);
  for (const [name, value] of Object.entries(changes)) {
    values.delete(name);
    if (Array.isArray(value) && value.length === 0) values.append(name, "");
    for (const one of [value].flat()) if (one) values.append(name, one);
  }
  return values;
}
