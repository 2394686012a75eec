import { createContext, useContext } from "react";
import type { Scope } from "../../generated/web/operations.ts";

/** What the browser's token allows. The frame sets it. */
export const Scopes = createContext<readonly Scope[]>([]);

export function useScope(scope: Scope): boolean {
  return useContext(Scopes).includes(scope);
}
