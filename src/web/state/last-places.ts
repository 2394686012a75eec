import { useEffect } from "react";
import { useSearch } from "wouter/use-browser-location";
import { tabStore, type TabStore } from "./tab-store.ts";

/** The query string with which each view of each data set was last shown. */
export const useLastPlaces: TabStore<string> = tabStore("places");

export function keyOfView(values: URLSearchParams): string {
  return `${values.get("view")} ${values.get("dataset")}`;
}

export function useRememberedPlace(): void {
  const search = useSearch();
  useEffect(() => {
    useLastPlaces.setState({ [keyOfView(new URLSearchParams(search))]: search.slice(1) });
  }, [search]);
}

export function forgetPlacesOf(dataset: string): void {
  for (const [key, search] of Object.entries(useLastPlaces.getState()))
    if (new URLSearchParams(search).get("dataset") === dataset)
      useLastPlaces.setState({ [key]: undefined });
}
