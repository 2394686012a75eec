import { tabStore } from "./tab-store.ts";

const useDrafts = tabStore<unknown>("drafts");

/**
 * Like `useState`, for what is typed but not yet sent. It is still there after leaving the view
 * and after a reload. Setting it to undefined brings `initial` back.
 */
export function useDraft<Value>(
  key: string,
  initial: Value,
): [Value, (value: Value | undefined) => void] {
  const draft = useDrafts((drafts) => drafts[key]) as Value | undefined;
  return [draft ?? initial, (value) => useDrafts.setState({ [key]: value })];
}
