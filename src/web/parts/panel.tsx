import { useId, type ReactNode } from "react";
import { stringifyDocument } from "urql";

export interface PanelProps {
  readonly title: string;
  /** A line under the title that says what the panel shows. */
  readonly hint?: ReactNode;
  /** Stands above the results and stays usable while they load or fail. */
  readonly controls?: ReactNode;
  /** What "GraphiQL" opens. */
  readonly behind?: { query: Parameters<typeof stringifyDocument>[0]; variables: unknown };
  readonly isBusy?: boolean;
  readonly children: ReactNode;
}

export function Panel({ title, hint, controls, behind, isBusy, children }: PanelProps): ReactNode {
  const id = useId();
  const link =
    behind &&
    new URLSearchParams({
      query: stringifyDocument(behind.query),
      variables: JSON.stringify(behind.variables, null, 2),
    });
  return (
    <section className="panel" aria-labelledby={id} aria-busy={isBusy}>
      <div className="heading">
        <h2 id={id}>{title}</h2>
        {link && (
          <a href={`/graphiql/#${link.toString()}`} target="_blank" aria-label="Open in GraphiQL">
            GraphiQL
          </a>
        )}
        {hint && <p>{hint}</p>}
      </div>
      {controls && <div className="fields">{controls}</div>}
      {children}
    </section>
  );
}
