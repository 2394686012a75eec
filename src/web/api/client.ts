import {
  Client,
  fetchExchange,
  type AnyVariables,
  type CombinedError,
  type TypedDocumentNode,
} from "urql";
import { create } from "zustand";

/** GraphiQL reads the same key, and so does every other tab. */
export const TOKEN_KEY = "folkscope:token";

export function authorization(
  token: string | null = localStorage.getItem(TOKEN_KEY),
): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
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

export function needsToken({ code }: Failure): boolean {
  return code === "UNAUTHENTICATED" || code === "FORBIDDEN";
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

/** Counts the calls of `refresh`. */
export const useRevision = create<number>(() => 0);

/** Makes everything on the page load again, as after a write. */
export function refresh(): void {
  useRevision.setState((revision) => revision + 1);
}
