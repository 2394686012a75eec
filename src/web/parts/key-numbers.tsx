import type { ReactNode } from "react";
import { count } from "./view.ts";

/** A few large numbers, each under its name. Those that are undefined are left out. */
export function KeyNumbers({
  numbers,
}: {
  numbers: Record<string, number | undefined>;
}): ReactNode {
  return (
    <dl className="figures">
      {Object.entries(numbers).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{count(value)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
