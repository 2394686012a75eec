import { create, type StoreApi, type UseBoundStore } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

export type TabStore<Value> = UseBoundStore<StoreApi<Readonly<Record<string, Value | undefined>>>>;

/** Values by key, which outlive every view and a reload, and last until the tab closes. */
export function tabStore<Value>(name: string): TabStore<Value> {
  return create(
    persist<Record<string, Value | undefined>>(() => ({}), {
      name: `folkscope:${name}`,
      storage: createJSONStorage(() => sessionStorage),
    }),
  );
}
