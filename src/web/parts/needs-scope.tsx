import type { ReactNode } from "react";
import { useScope } from "../api/scopes.ts";
import { SignIn } from "./sign-in.tsx";

const PURPOSES = { RESEARCH: "for research", WRITE: "that may change data" };

interface NeedsScopeProps {
  readonly scope: keyof typeof PURPOSES;
  /** Starts the sentence, such as "Importing". */
  readonly action: string;
  readonly children?: ReactNode;
}

/** Asks for a token before a form is filled in, rather than after the server has refused it. */
export function NeedsScope({ scope, action, children }: NeedsScopeProps): ReactNode {
  if (useScope(scope)) return children;
  return (
    <div className="empty stack">
      <p>
        {action} needs a token {PURPOSES[scope]}.
      </p>
      <SignIn opener="Enter a token" />
    </div>
  );
}
