import type { ReactNode } from "react";
import { signOut, useSession } from "../api/session.ts";
import { Select } from "../controls/select.tsx";
import { SignIn } from "../parts/sign-in.tsx";
import type { Dataset } from "../parts/view.ts";
import { To, useAddress } from "../state/address.tsx";
import { IMPORT, VIEWS } from "./views.ts";

interface HeaderProps {
  readonly view: string;
  readonly dataset: Dataset | undefined;
  readonly datasets: readonly Dataset[];
}

export function Header({ view, dataset, datasets }: HeaderProps): ReactNode {
  const address = useAddress();
  const { token } = useSession();
  return (
    <header className="masthead">
      <strong>Folkscope</strong>
      <nav aria-label="Views">
        {[IMPORT, ...VIEWS].map(({ name, title }) => (
          <To
            key={name}
            place={{ view: name }}
            resumes
            aria-current={name === view ? "page" : undefined}
          >
            {title}
          </To>
        ))}
      </nav>
      <div className="session">
        {dataset?.simulated && <span className="badge">Simulated</span>}
        {dataset?.isPrivate && <span className="badge">Private</span>}
        {datasets.length > 0 && (
          <Select
            label="Data set"
            options={datasets.map(({ name }) => ({ value: name, label: name }))}
            value={dataset?.name}
            onChange={(name) => address.resume(view, name)}
          />
        )}
        {token ? (
          <button type="button" onClick={() => signOut()}>
            Sign out
          </button>
        ) : (
          <SignIn opener="Sign in" />
        )}
      </div>
    </header>
  );
}
