import type { ReactNode } from "react";
import { signIn, type Failure } from "../api/client.ts";
import { Field, Form } from "./form.tsx";

export function Waiting({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="quiet" role="status">
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="quiet">{children}</p>;
}

/** The server's messages name the cause and the remedy. Where that is a token, it is asked for. */
export function Problem({ failure }: { failure: Failure | undefined }): ReactNode {
  if (!failure) return null;
  const needsToken = failure.code === "UNAUTHENTICATED" || failure.code === "FORBIDDEN";
  return (
    <div className="problem">
      <p role="alert">
        {failure.code === "UNAUTHENTICATED"
          ? "This server needs a valid token. Open the address that it printed when it started, or ask its owner for one."
          : failure.message}
      </p>
      {needsToken && (
        <Form action="Use token" onSubmit={(values) => signIn(values.text("token") ?? "")}>
          <Field label="Token" name="token" type="password" pattern="\s*[!-~]+\s*" required />
        </Form>
      )}
    </div>
  );
}
