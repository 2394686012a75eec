import type pg from "pg";

/** A connection that has prepared this many statements is replaced, which frees them. */
export const MAX_PREPARED_STATEMENTS = 200;

const namesOn = new WeakMap<pg.ClientBase, Map<string, string>>();

/** The name under which a connection prepares this text. */
export function preparedName(client: pg.ClientBase, text: string): string {
  let names = namesOn.get(client);
  if (!names) namesOn.set(client, (names = new Map()));
  let name = names.get(text);
  if (!name) names.set(text, (name = `read ${names.size}`));
  return name;
}

export function hasPreparedTooMany(client: pg.ClientBase): boolean {
  return (namesOn.get(client)?.size ?? 0) >= MAX_PREPARED_STATEMENTS;
}
