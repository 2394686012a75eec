import { create } from "zustand";
import { CheckTokenDocument } from "../../generated/web/operations.ts";
import { authorization, client, failureOf, TOKEN_KEY } from "./client.ts";

interface Session {
  readonly token: string | null;
  /** Tells the user of a token that was refused without their having typed it. */
  readonly notice?: string;
}

export const useSession = create<Session>(() => ({ token: localStorage.getItem(TOKEN_KEY) }));

/** The server is asked first, so that a wrong token leaves the earlier rights as they were. */
export async function signIn(token: string): Promise<void> {
  const wrongToken = new Error("The server does not know this token. Nothing has changed.");
  // No token has other characters, and a header could not hold them.
  if (!/^[!-~]+$/.test(token)) throw wrongToken;
  const fetchOptions = { headers: authorization(token) };
  const { error } = await client.query(CheckTokenDocument, {}, { fetchOptions });
  const failure = error && failureOf(error);
  if (failure) throw failure.code === "UNAUTHENTICATED" ? wrongToken : new Error(failure.message);
  localStorage.setItem(TOKEN_KEY, token);
  useSession.setState({ token, notice: undefined });
}

export function signOut(notice?: string): void {
  localStorage.removeItem(TOKEN_KEY);
  useSession.setState({ token: null, notice });
}

/** Takes the token out of an address that the server printed, so that no shared link holds it. */
async function signInFromAddress(): Promise<void> {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  await signIn(token).catch(({ message }: Error) =>
    useSession.setState({ notice: `The address held a token. ${message}` }),
  );
}

export function startSession(): Promise<void> {
  // Pasting the address into a tab that already shows the workbench changes only the fragment.
  addEventListener("hashchange", () => void signInFromAddress());
  // Another tab has signed in or out.
  addEventListener("storage", () =>
    useSession.setState({ token: localStorage.getItem(TOKEN_KEY) }),
  );
  return signInFromAddress();
}
