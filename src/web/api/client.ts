import { useSyncExternalStore } from "react";
import {
  Client,
  fetchExchange,
  type AnyVariables,
  type CombinedError,
  type TypedDocumentNode,
} from "urql";

/** GraphiQL reads the same key, and so does every other tab. */
const TOKEN = "folkscope:token";

export function authorization(): Record<string, string> {
  const token = localStorage.getItem(TOKEN);
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function signIn(token: string): void {
  localStorage.setItem(TOKEN, token);
  refresh();
}

export function signOut(): void {
  localStorage.removeItem(TOKEN);
  refresh();
}

/** Takes the token out of an address that the server printed, so that no shared link holds it. */
export function signInFromAddress(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  signIn(token);
}

/** It has no cache: the server's is keyed by the data's version, and so is never stale. */
export const client = new Client({
  url: "/graphql",
  exchanges: [fetchExchange],
  preferGetMethod: false,
  fetchOptions: () => ({ headers: authorization() }),
});

export interface Failure {
  readonly message: string;
  readonly code?: unknown;
}

export function failureOf({ graphQLErrors: [first] }: CombinedError): Failure {
  if (first) return { message: first.message, code: first.extensions.code };
  return { message: "The server does not answer. Check that it runs, then reload this page." };
}

/** Runs one operation now, and throws its first error. */
export async function run<Data, Variables extends AnyVariables>(
  kind: "query" | "mutation",
  document: TypedDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const { data, error } = await client[kind](document, variables);
  if (error) throw Object.assign(new Error(), failureOf(error));
  return data as Data;
}

let revision = 0;
const listeners = new Set<() => void>();

/** Makes everything on the page load again, as after a write. */
export function refresh(): void {
  revision++;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useRevision(): number {
  return useSyncExternalStore(subscribe, () => revision);
}
