import { normalized } from "../basics/unicode.ts";

/** The one spelling under which a user's name or a resource's key is stored and looked up. */
export function normalizeName(name: string): string {
  return normalized(name.trim(), "NFC");
}
