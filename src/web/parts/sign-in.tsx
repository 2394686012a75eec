import { useState, type ReactNode } from "react";
import { signIn } from "../api/session.ts";
import { useAction } from "../api/use-action.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { Form } from "../controls/form.tsx";

export function SignIn({ opener }: { opener: string }): ReactNode {
  return (
    <Dialog opener={opener} title="Sign in with a token">
      {(close) => <TokenForm onDone={close} />}
    </Dialog>
  );
}

function TokenForm({ onDone }: { onDone: () => void }): ReactNode {
  const [token, setToken] = useState("");
  const { start, isBusy, failure } = useAction(() => signIn(token.trim()).then(onDone));
  return (
    <>
      <p className="quiet">
        The server printed its owner's token when it started. This browser keeps a token until you
        sign out.
      </p>
      <Form action="Use token" onSubmit={start} isBusy={isBusy}>
        <Field
          className="grow"
          label="Token"
          type="password"
          required
          autoFocus
          value={token}
          onChange={setToken}
        />
      </Form>
      {failure && (
        <p role="alert" className="notice problem">
          {failure.message}
        </p>
      )}
    </>
  );
}
