import { createHmac } from "node:crypto";
import { LRUCache } from "lru-cache";
import { refuse } from "../basics/refuse.ts";

/** What a user is called in a file. */
export type Naming = (user: string) => string;

/** Whoever knows one user's name and pseudonym can try keys at leisure, so a short one hides nobody. */
const MIN_KEY_LENGTH = 16;

export function checkPseudonymKey(key: string | null | undefined): void {
  if (key == null || key.length >= MIN_KEY_LENGTH) return;
  const message = `A pseudonym key needs at least ${MIN_KEY_LENGTH} characters, but this one has ${key.length}.`;
  refuse(message);
}

/** With a key: `user-` and 96 bits of the name's HMAC-SHA-256, the same in every export. */
export function namingWith(key: string | null | undefined): Naming {
  if (key == null) return (user) => user;
  const recent = new LRUCache<string, string>({
    max: 50_000,
    memoMethod: (user) =>
      `user-${createHmac("sha256", key).update(user).digest("hex").slice(0, 24)}`,
  });
  return (user) => recent.memo(user);
}
