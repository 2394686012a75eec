import type { ReactNode } from "react";
import { needsToken, type Failure } from "../api/client.ts";
import { SignIn } from "./sign-in.tsx";

export function Waiting({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="quiet under-way" role="status">
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="empty">{children}</p>;
}

interface NoticeProps {
  readonly tone?: "success" | "warning";
  readonly children: ReactNode;
}

/** What has happened, or what to know about a result. */
export function Notice({ tone, children }: NoticeProps): ReactNode {
  return (
    <p className={`notice ${tone ?? ""}`} role="status">
      {children}
    </p>
  );
}

/** The server's messages name the cause and the remedy. Where that is a token, it is asked for. */
export function Problem({ failure }: { failure: Failure | undefined }): ReactNode {
  if (!failure) return null;
  // Several lines are an expression with a mark under its mistake, which needs letters of one width.
  const className = failure.message.includes("\n") ? "aligned" : undefined;
  return (
    <div className="notice problem">
      <p role="alert" className={className}>
        {failure.code === "UNAUTHENTICATED"
          ? "This server needs a token. Open the address that it printed when it started, or ask its owner for one."
          : failure.message}
      </p>
      {needsToken(failure) && <SignIn opener="Enter a token" />}
    </div>
  );
}
